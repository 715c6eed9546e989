// Infinities and NaNs are told by their bits, since drivers may assume that no comparison meets one.
#define INFINITY_BITS 0x7f800000u
#define INFINITY uintBitsToFloat(INFINITY_BITS)
#define LARGEST_FLOAT 3.4028234e38

bvec4 are_finite(vec4 values) {
  return lessThan(floatBitsToUint(values) & 0x7fffffffu, uvec4(INFINITY_BITS));
}
