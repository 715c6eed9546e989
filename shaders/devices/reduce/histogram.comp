// Counts the finite values into bins: first in shared memory, then once for each workgroup in the result.
#include "devices/reduce/special.glsl"

#define PADDING INFINITY

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 1) restrict buffer Bins {
  uint bins[];
};
layout(location = 1) uniform uint bin_count;
layout(location = 2) uniform float low;
layout(location = 3) uniform float bins_per_unit;
layout(location = 4) uniform bool logarithmic;

shared uint group_bins[MAX_BINS];

void take(vec4 four) {
  bvec4 finite = are_finite(four);
  vec4 above = max(mix(vec4(low), four, finite) - low, 0.0);
  vec4 place = (logarithmic ? log2(1.0 + above) : above) * bins_per_unit;
  uvec4 bin = uvec4(min(place, float(bin_count - 1u)));
  for (int i = 0; i < 4; ++i) {
    if (finite[i]) atomicAdd(group_bins[bin[i]], 1u);
  }
}

#include "devices/reduce/walk.glsl"

void main() {
  for (uint bin = gl_LocalInvocationID.x; bin < bin_count; bin += uint(GROUP_SIZE)) group_bins[bin] = 0u;
  memoryBarrierShared();
  barrier();
  walk();
  memoryBarrierShared();
  barrier();
  for (uint bin = gl_LocalInvocationID.x; bin < bin_count; bin += uint(GROUP_SIZE)) {
    if (group_bins[bin] != 0u) atomicAdd(bins[bin], group_bins[bin]);
  }
}
