// What the iteration kernels and the host agree on. Valid GLSL, OpenCL C and C++.

// A workgroup covers this many samples of a lattice.
#define GROUP_COLUMNS 16u
#define GROUP_ROWS 8u
#define GROUP_SIZE 128u

#define LAUNCH_JULIA 1u
#define LAUNCH_SHORTCUTS 2u
#define LAUNCH_FRESH 4u  // the sample buffer holds nothing yet, not even zeros

// The exponent of zero, as in numeric/wide.hpp.
#define ZERO_EXPONENT (-268435456)

// An orbit point Z is a vec4: (x + i y) * 2^w, where w is 0 unless Z is below 2^TINY_EXPONENT. Then x and y
// are about that small, so code that ignores w sees next to nothing. A pixel rebases when dot(z, Z) is below
// the third part, which is -|Z|^2 / 2, or huge at a last point.
#define TINY_EXPONENT (-80)
// A block of steps may read this far past the orbit's end before it is found wrong and undone.
#define ORBIT_PADDING 16u

// A Skip of orbit/skip_table.hpp.
struct PackedSkip {
  vec4 radii_and_q;  // log2 of the radii for z and c, then q
  vec4 a_and_b;
  ivec4 exponents_and_steps;  // of a, b and q
};
