// Finds a sample's neighbours in a grid that may be partly computed. Valid GLSL and C++.
// The includer declares `samples`, `grid_width` and `grid_height`.

PackedSample sample_at(int x, int y) {
  if (x >= 0 && y >= 0 && x < grid_width && y < grid_height) return samples[y * grid_width + x];
  PackedSample pending;
  pending.low = 0u;
  pending.high = 0u;
  return pending;
}

Neighbourhood neighbourhood_at(int x, int y, int spacing) {
  Neighbourhood around;
  around.centre = sample_at(x, y);
  around.left = sample_at(x - spacing, y);
  around.right = sample_at(x + spacing, y);
  around.above = sample_at(x, y - spacing);
  around.below = sample_at(x, y + spacing);
  around.spacing = float(spacing);
  return around;
}

// The sample's neighbours on the finest lattice through (x, y) where one has been started along each axis, or else
// along either. The edge of a finer region has only one axis, and would show as a line.
Neighbourhood neighbourhood_of(int x, int y) {
  int one_axis = 0;  // the finest spacing with a neighbour
  for (int spacing = 1; spacing <= COARSEST_STRIDE; spacing *= 2) {
    Neighbourhood around = neighbourhood_at(x, y, spacing);
    bool has_across = ((around.left.high | around.right.high) >> SAMPLE_KIND_SHIFT) != SAMPLE_PENDING;
    bool has_down = ((around.above.high | around.below.high) >> SAMPLE_KIND_SHIFT) != SAMPLE_PENDING;
    if (has_across && has_down) return around;
    if (one_axis == 0 && (has_across || has_down)) one_axis = spacing;
    if (((x | y) & spacing) != 0) break;
  }
  return neighbourhood_at(x, y, one_axis == 0 ? 1 : one_axis);
}
