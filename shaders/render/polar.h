// Where the samples of an exponential map lie. Valid GLSL, OpenCL C and C++.

// Replaces a column x, from -pi / step to pi / step, and a row y by the offset e^((y + i x) step) / step. The
// sine and cosine are series for a quarter of the angle, since a GPU's own may be off by several samples.
#define TO_POLAR_OFFSET(exp, x, y, step)                                                                 \
  {                                                                                                      \
    float angle = 0.25f * (x) * (step);                                                                  \
    float a2 = angle * angle;                                                                            \
    float sine =                                                                                         \
        angle * (1.0f - a2 * (0.16666667f - a2 * (8.333333e-3f - a2 * (1.984127e-4f - a2 * 2.74e-6f)))); \
    float cosine = 1.0f - a2 * (0.5f - a2 * (4.1666667e-2f - a2 * (1.3888889e-3f - a2 * 2.463e-5f)));    \
    float half_sine = 2.0f * sine * cosine;                                                              \
    float half_cosine = (cosine - sine) * (cosine + sine);                                               \
    float radius = exp((y) * (step)) / (step);                                                           \
    (x) = radius * (half_cosine - half_sine) * (half_cosine + half_sine);                                \
    (y) = radius * 2.0f * half_sine * half_cosine;                                                       \
  }
