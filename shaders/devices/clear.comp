// Fills a buffer with zeros. On an H100, glClearBufferData takes 2 ms for the samples of a 4K picture.

layout(local_size_x = 256) in;

layout(std430, binding = 0) restrict writeonly buffer Words {
  uint words[];
};

void main() {
  uint step = gl_NumWorkGroups.x * 256u;
  for (uint index = gl_GlobalInvocationID.x; index < uint(words.length()); index += step) words[index] = 0u;
}
