// Hands this thread's share of the input to take(vec4), padding the last few values with PADDING.
layout(location = 0) uniform uint count;

void walk() {
  uint whole_quads = count / 4u;
  uint threads = gl_NumWorkGroups.x * uint(GROUP_SIZE);
  uint quad = gl_GlobalInvocationID.x;
  // Four loads in flight hide more of the memory's latency.
  for (; quad + 3u * threads < whole_quads; quad += 4u * threads) {
    vec4 first = load_four(quad);
    vec4 second = load_four(quad + threads);
    vec4 third = load_four(quad + 2u * threads);
    vec4 fourth = load_four(quad + 3u * threads);
    take(first);
    take(second);
    take(third);
    take(fourth);
  }
  for (; quad < whole_quads; quad += threads) take(load_four(quad));
  uint index = whole_quads * 4u + gl_GlobalInvocationID.x;
  if (index < count) take(vec4(load_one(index), PADDING, PADDING, PADDING));
}
