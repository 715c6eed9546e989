// One statistic. The host defines REDUCE_SUM, REDUCE_MIN or REDUCE_MAX.
#include "devices/reduce/special.glsl"

#if defined(REDUCE_SUM)
#define PADDING 0.0
#define COMBINE(a, b) ((a) + (b))
#elif defined(REDUCE_MIN)
#define PADDING INFINITY
#define COMBINE(a, b) min(a, b)
#else
#define PADDING (-INFINITY)
#define COMBINE(a, b) max(a, b)
#endif

#define PARTIAL float

float merged(float a, float b) {
  return COMBINE(a, b);
}

vec4 running;

void take(vec4 four) {
  running = COMBINE(running, four);
}

#include "devices/reduce/tree.glsl"
#include "devices/reduce/walk.glsl"

void main() {
  running = vec4(PADDING);
  walk();
  merge_group(merged(merged(running.x, running.y), merged(running.z, running.w)));
}
