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

// The cube root of a positive number: a guess from its exponent, and three of Newton's steps.
float cube_root(float x) {
  float root = intBitsToFloat(int(float(floatBitsToInt(x)) * (1.0f / 3.0f)) + 0x2a510000);
  root = (2.0f * root + x / (root * root)) * (1.0f / 3.0f);
  root = (2.0f * root + x / (root * root)) * (1.0f / 3.0f);
  return (2.0f * root + x / (root * root)) * (1.0f / 3.0f);
}

// The angle of the point (x, y), from -pi to pi.
float angle_of(float x, float y) {
  float t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30f);
  float s = t * t;
  float tail = -0.1345480f + s * (0.0832564f + s * (-0.0364734f + s * 0.0076853f));
  float angle = t * (0.9999992f + s * (-0.3332583f + s * (0.1987373f + s * tail)));
  angle = mix(angle, 1.5707963f - angle, abs(y) > abs(x));
  angle = mix(angle, 3.1415927f - angle, x < 0.0f);
  return mix(angle, -angle, y < 0.0f);
}
