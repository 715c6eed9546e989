// Arithmetic on samples in floats alone. Valid GLSL and C++, and free of branches so that it vectorises.

// The escape value of `a` minus that of `b`. Counts are subtracted as integers, before any rounding.
float value_difference(PackedSample a, PackedSample b) {
  uint low = a.low - b.low;
  uint high = SAMPLE_COUNT_HIGH(a) - SAMPLE_COUNT_HIGH(b) - uint(a.low < b.low) + (low >> 31);
  float fraction = float(int(SAMPLE_DETAIL(b)) - int(SAMPLE_DETAIL(a))) * (1.0f / SAMPLE_DETAIL_UNIT);
  return float(int(high)) * 4294967296.0f + float(int(low)) + fraction;
}

// log2(1 + x) for x > -1, as accurate for a tiny x as for a huge one.
float log2_one_plus(float x) {
  int bits = floatBitsToInt(1.0f + x);
  int exponent = (bits - 0x3f3504f3) >> 23;  // leaves a mantissa between sqrt(1/2) and sqrt(2)
  float mantissa = intBitsToFloat(bits - exponent * 0x800000);
  float excess = mix(mantissa - 1.0f, x, exponent == 0);
  float z = excess / (2.0f + excess);
  float z2 = z * z;
  return float(exponent) + z * (2.8853901f + z2 * (0.9617967f + z2 * (0.5770780f + z2 * 0.4218f)));
}
