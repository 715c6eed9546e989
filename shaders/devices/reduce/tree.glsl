// The frame of every reduction: each thread folds a strided share of the input into a PARTIAL, and each
// workgroup merges those by a tree in shared memory. The includer defines PARTIAL and `merged`.
layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 1) restrict writeonly buffer Partials {
  PARTIAL partials[];
};

shared PARTIAL tree[GROUP_SIZE];

void merge_group(PARTIAL own) {
  uint self = gl_LocalInvocationID.x;
  tree[self] = own;
  for (uint width = uint(GROUP_SIZE) / 2u; width > 0u; width /= 2u) {
    memoryBarrierShared();
    barrier();
    if (self < width) {
      own = merged(own, tree[self + width]);
      tree[self] = own;
    }
  }
  if (self == 0u) partials[gl_WorkGroupID.x] = own;
}
