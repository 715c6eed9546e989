// What the iteration kernels need to be GLSL. DOUBLES selects the type `real`. HAS_FORMULA marks the
// kernels of shaders/formula.

#ifdef DOUBLES
#define real double
// Tests the norm by its bits, since a comparison with NaN is not reliable on every driver.
#define IS_INSIDE(norm) (unpackDouble2x32(norm).y < 0x40f00000u)
#else
#define real float
#define IS_INSIDE(norm) (floatBitsToUint(norm) < 0x47800000u)
#endif

#define MUL_ADD(a, b, c) fma(a, b, c)
#define NEG_MUL_ADD(a, b, c) fma(-(a), b, c)
#define ABS(value) abs(value)
#define ATAN2 atan
#define INVERSE_SQRT(value) inversesqrt(value)
#define AS(type, value) type(value)
#define BITS_OF(value) floatBitsToUint(value)
#define FLOAT_WITH_BITS(bits) uintBitsToFloat(bits)
#define FLOATS_WITH_BITS(bits) uintBitsToFloat(bits)
#define ATOMIC_INCREMENT(counter) atomicAdd(counter, 1u)

int signed_high_word(int a, int b) {
  int high;
  int low;
  imulExtended(a, b, high, low);
  return high;
}

#include "devices/records.h"

layout(local_size_x = 128) in;
layout(std140, binding = 0) uniform LaunchBlock {
  Launch launch;
};
// NVIDIA's compiler refuses an element of these as a function's argument (error C1317). Copy it to a
// variable.
layout(std430, binding = 0) restrict buffer Samples {
  uvec2 samples[];
};
// OpenGL promises only eight bindings. No kernel needs both of these: a formula saves its states in `scratch`.
#ifdef HAS_FORMULA
layout(std430, binding = 1) restrict readonly buffer Uniforms {
  real uniforms[];
};
#else
layout(std430, binding = 1) restrict buffer Saved {
  SavedPoint saved[];
};
#endif
layout(std430, binding = 2) restrict buffer Scratch {
  uvec2 scratch[];
};
layout(std430, binding = 3) restrict buffer Ring {
  uint ring[];
};
layout(std430, binding = 4) restrict buffer Counters {
  uint counters[];
};
layout(std430, binding = 5) restrict buffer Planes {
  float planes[];
};
layout(std430, binding = 6) restrict buffer SavedTallies {
  uint saved_tallies[];
};
layout(std430, binding = 7) restrict readonly buffer SkipTallies {
  uint skip_tallies[];
};

// NVIDIA reads these two quicker as textures than as storage buffers.
layout(binding = 5) uniform usamplerBuffer orbit;
layout(binding = 6) uniform usamplerBuffer skips;
#define ORBIT_WORDS(index) texelFetch(orbit, int(index))
#define SKIP_WORDS_AT(index, part) texelFetch(skips, int(4u * (index) + (part)))
#define SKIP_REACH(index) SKIP_WORDS_AT(index, 0u)
#define SKIP_AT(index)                                                       \
  PackedSkip(SKIP_REACH(index), uintBitsToFloat(SKIP_WORDS_AT(index, 1u)), \
             uintBitsToFloat(SKIP_WORDS_AT(index, 2u)), ivec4(SKIP_WORDS_AT(index, 3u)))

// The launch and the buffers are global here, but arguments in OpenCL.
#define LAUNCH_PARAMETERS int unused
#define LAUNCH_ARGUMENTS 0
#define STRUCT(name) struct name
#define FUNCTION
#define KERNEL void main()
#define GROUP_X gl_WorkGroupID.x
#define GROUP_Y gl_WorkGroupID.y
#define GROUPS_ACROSS gl_NumWorkGroups.x
#define LANE gl_LocalInvocationID.x
