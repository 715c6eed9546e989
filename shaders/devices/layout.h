// What the iteration kernels and the host agree on. Valid GLSL, OpenCL C and C++.

// A workgroup covers this many samples of a lattice.
#define GROUP_COLUMNS 16u
#define GROUP_ROWS 8u
#define GROUP_SIZE 128u

#define LAUNCH_JULIA 1u
#define LAUNCH_SHORTCUTS 2u
#define LAUNCH_FRESH 4u           // the sample buffer holds nothing yet, not even zeros
#define LAUNCH_WATCHES_CIRCUITS 8u    // the scratch buffer has four words for each sample, zeros at first
#define LAUNCH_TESTS_INTERIOR 16u  // Task::tests_for_interior
#define LAUNCH_SAVES_BY_RING 32u  // StateBuffer::is_by_ring

// The words of the buffer `counters`. The first doubtful samples are listed after them.
#define COUNTER_RING_TAIL 0u
#define COUNTER_DOUBTS 1u
#define COUNTERS 2u
#define LISTED_DOUBTS(samples) ((samples) / 4u)

// The exponent of zero, as in numeric/wide.hpp.
#define ZERO_EXPONENT (-268435456)

// An orbit point Z is four words: three floats and its link. The first two are Z / 2^unit, where the unit is
// 0 unless Z is below 2^TINY_EXPONENT. Then they are about that small, so code that ignores the unit sees
// next to nothing. The fast loop rebases when dot(z, Z) is below the third, which is -|Z|^2 / 2, or at a tiny
// or a last point REBASE_MARK * (1 - unit). A waypoint is followed by four more words, for replaying.
#define TINY_EXPONENT (-80)
#define REBASE_MARK 1099511627776.0f
// A block of steps may read this far past the orbit's end before it is found wrong and undone.
#define ORBIT_PADDING 16u

// A Skip of deep/reference/orbit_table.hpp.
struct PackedSkip {
  uvec4 reach;  // log2 of the radii for z and c, as floats; the steps and their mark; the end
  vec4 a_and_b;
  vec4 q_and_s;
  ivec4 t_and_exponents;  // t, as floats; the exponents of a and b
};
