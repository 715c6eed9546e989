// Finds a sample's neighbours in a grid that may be partly computed. Valid GLSL and C++.
// The includer declares `samples`, `grid_width` and `grid_height`.

PackedSample sample_at(int x, int y) {
  if (x >= 0 && y >= 0 && x < grid_width && y < grid_height) return samples[y * grid_width + x];
  PackedSample pending;
  pending.low = 0u;
  pending.high = 0u;
  return pending;
}

// The sample's neighbours on the finest lattice through (x, y) where any neighbour has been started.
Neighbourhood neighbourhood_of(int x, int y) {
  Neighbourhood around;
  around.centre = sample_at(x, y);
  for (int spacing = 1; spacing <= COARSEST_STRIDE; spacing *= 2) {
    around.left = sample_at(x - spacing, y);
    around.right = sample_at(x + spacing, y);
    around.above = sample_at(x, y - spacing);
    around.below = sample_at(x, y + spacing);
    around.spacing = float(spacing);
    uint any_kind = (around.left.high | around.right.high | around.above.high | around.below.high);
    if ((any_kind >> SAMPLE_KIND_SHIFT) != SAMPLE_PENDING || ((x | y) & spacing) != 0) break;
  }
  return around;
}
