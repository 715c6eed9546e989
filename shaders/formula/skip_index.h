// Where a linear skip lives in its table. Valid GLSL, OpenCL C and C++.
//
// The leaves of a binary tree cover LEAF_STEPS steps each, from position 1. The node over `span` leaves, a power
// of two, starts at a multiple of `span` and lies between its two halves, so n leaves take 2n - 1 entries and an
// index past those is a node that does not exist. A node's radii are no larger than its first half's.

#define LEAF_STEPS 4u
#define LEAF_STARTS_AT(position) (((position) & (LEAF_STEPS - 1u)) == 1u)
#define NODE_INDEX(leaf, span) (2u * (leaf) + (span)-1u)
