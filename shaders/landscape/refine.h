// From a tile's parent and its own wanted heights to its terrain. Valid GLSL and C++. The includer declares
// `profile`, and for all slots `heights`, `hollows` and `colours`.
//
// A level takes the heights of the one above it, and moves towards those that its own samples want by no more than
// a texel or so. That turns the needles of a fractal into ridges, and keeps each level close to the next.



// Where a texel lies in the parent: in the one at `index`, on the side of the neighbours at those steps.
struct Ancestry {
  int index;
  int across;
  int down;
};

Ancestry ancestry_of(Tile tile, int x, int y) {
  Ancestry from;
  from.index = tile.parent * TILE_TEXELS + (tile.corner_y + ((y - TILE_APRON) >> 1)) * TILE_SIDE + tile.corner_x +
               ((x - TILE_APRON) >> 1);
  from.across = (x & 1) * 2 - 1;
  from.down = ((y & 1) * 2 - 1) * TILE_SIDE;
  return from;
}

// The subdivision of a quartic B-spline, which leaves no creases.
#define SPLINE_ROW(values, at, from) \
  (10.0f * values[at] + 5.0f * values[(at) + (from).across] + values[(at) - (from).across])
#define INHERITED(values, from)                                                                                    \
  ((10.0f * SPLINE_ROW(values, (from).index, from) + 5.0f * SPLINE_ROW(values, (from).index + (from).down, from) + \
    SPLINE_ROW(values, (from).index - (from).down, from)) *                                                        \
   (1.0f / 256.0f))

#define BLURRED_ROW(values, at) (values[(at) - 1] + 2.0f * values[at] + values[(at) + 1])
#define BLURRED(values, at)                                                                                          \
  ((BLURRED_ROW(values, (at) - TILE_SIDE) + 2.0f * BLURRED_ROW(values, at) + BLURRED_ROW(values, (at) + TILE_SIDE)) * \
   (1.0f / 16.0f))

struct Footing {
  float height;
  // The sum over the levels of how far each has sunk it, in texels: positive in valleys, negative on crests.
  float hollow;
};

Footing inherited_footing(Ancestry from) {
  Footing footing;
  footing.height = INHERITED(heights, from);
  footing.hollow = INHERITED(hollows, from);
  return footing;
}

Footing level_footing(float height) {
  Footing footing;
  footing.height = height;
  footing.hollow = 0.0f;
  return footing;
}

Footing corrected(Footing footing, float wanted, float texel) {
  float excess = (wanted - footing.height) / (texel * profile.largest_correction);
  float correction = profile.largest_correction * excess / sqrt(1.0f + excess * excess);
  footing.height += correction * texel;
  footing.hollow -= correction;
  return footing;
}

// Ten bits for the square root of each primary, and above them whether the point is inside the set.
uint packed_colour(float red, float green, float blue, bool is_inside) {
  int r = int(sqrt(clamp(red, 0.0f, 1.0f)) * 1023.0f + 0.5f);
  int g = int(sqrt(clamp(green, 0.0f, 1.0f)) * 1023.0f + 0.5f);
  int b = int(sqrt(clamp(blue, 0.0f, 1.0f)) * 1023.0f + 0.5f);
  return uint(r | (g << 10) | (b << 20) | (int(is_inside) << 30));
}

// The mean of two packed colours, primary by primary. It is inside the set if the first is.
uint mean_of_packed(uint a, uint b) {
  return ((a & b & 0x3fffffffu) + (((a ^ b) & 0x3feffbfeu) >> 1)) | (a & 0x40000000u);
}

// The parent's colour, for a tile whose samples have yet to come.
uint inherited_colour(Ancestry from) {
  uint own = colours[from.index];
  return mean_of_packed(own, mean_of_packed(colours[from.index + from.across], colours[from.index + from.down]));
}

// The greatest height, and the square of the greatest rise to the next texel, in a row of a slot's core or the rows
// next to it.
struct Bounds {
  float top;
  float rise;
};

Bounds bounds_of_row(int slot, int y) {
  Bounds bounds;
  bounds.top = profile.bottom;
  bounds.rise = 0.0f;
  for (int x = TILE_APRON - 1; x <= TILE_APRON + TILE_CORE; ++x) {
    int at = slot * TILE_TEXELS + y * TILE_SIDE + x;
    float across = heights[at + 1] - heights[at];
    float down = heights[at + TILE_SIDE] - heights[at];
    bounds.top = max(bounds.top, heights[at]);
    bounds.rise = max(bounds.rise, across * across + down * down);
  }
  return bounds;
}
