// Where a skip lives in its table. Valid GLSL, OpenCL C and C++.
//
// The leaves of the tree cover SKIP_LEAF_STEPS steps each, from position 1 of the orbit. The node over `span`
// leaves, a power of two, starts at a multiple of `span`. Nodes are stored in order, each between its two
// halves, so n leaves take 2n - 1 entries and an index past those is a node that does not exist.
#define SKIP_LEAF_STEPS 8u

#define SKIP_STARTS_AT(position) (((position) & (SKIP_LEAF_STEPS - 1u)) == 1u)
#define SKIP_LEAF_AT(position) ((position) / SKIP_LEAF_STEPS)
#define SKIP_WIDEST_SPAN(leaf) ((leaf) & (~(leaf) + 1u))
#define SKIP_INDEX(leaf, span) (2u * (leaf) + (span)-1u)
