// Hands this thread's share of the input to take(vec4), padding the last few values with PADDING.
layout(location = 0) uniform uint count;

void walk() {
  uint whole_quads = count / 4u;
  uint threads = gl_NumWorkGroups.x * uint(GROUP_SIZE);
  uint quad = gl_GlobalInvocationID.x;
  // Two loads in flight hide more of the memory's latency.
  for (; quad + threads < whole_quads; quad += 2u * threads) {
    vec4 first = load_four(quad);
    vec4 second = load_four(quad + threads);
    take(first);
    take(second);
  }
  if (quad < whole_quads) take(load_four(quad));
  uint index = whole_quads * 4u + gl_GlobalInvocationID.x;
  if (index < count) take(vec4(load_one(index), PADDING, PADDING, PADDING));
}
