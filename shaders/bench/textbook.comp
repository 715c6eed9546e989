// The shader that every tutorial has, for the benchmark to measure against: an escape test at every step.
#ifdef DOUBLES
#define real double
#define complex dvec2
#else
#define real float
#define complex vec2
#endif

layout(local_size_x = 16, local_size_y = 16) in;
layout(std140, binding = 0) uniform View {
  complex centre;
  real pixel;
  int width;
  int height;
  int limit;
};
layout(std430, binding = 0) writeonly buffer Values { float values[]; };

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= width || at.y >= height) return;
  complex c = centre + complex(at.x + 0.5 - width * 0.5, height * 0.5 - at.y - 0.5) * pixel;
  complex z = complex(0);
  int count = 0;
  while (count < limit && dot(z, z) <= 65536.0) {
    z = complex(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    ++count;
  }
  float norm = float(dot(z, z));
  values[at.y * width + at.x] = norm > 65536.0 ? float(count) + 1.0 - log2(0.5 * log(norm)) : -1.0;
}
