// Reading the terrain, and following rays over it. Valid GLSL and C++. The includer declares `scenery`, `levels`,
// `pages`, and for all slots `heights`, `hollows`, `colours` and `bounds` (the top, and the steepest slope).

// A place in a level: between the texel at `index` and those to its right and below.
struct Spot {
  int slot;
  int index;
  vec2 between;
  vec2 in_tile;  // from 0 to 1
};

int rounded_down(float x) {
  int whole = int(x);
  return whole - int(x < float(whole));
}

Spot spot_at(int level, vec3 place) {
  float x = place.x * levels[level].scale + levels[level].shift_x;
  float y = place.y * levels[level].scale + levels[level].shift_y;
  int column = rounded_down(x);
  int row = rounded_down(y);
  Spot spot;
  spot.in_tile = vec2(x - float(column), y - float(row));
  column = clamp(column - levels[level].first_column, 0, levels[level].columns - 1);
  row = clamp(row - levels[level].first_row, 0, levels[level].rows - 1);
  spot.slot = pages[levels[level].first_page + row * levels[level].columns + column];
  vec2 texels = spot.in_tile * float(TILE_CORE) + (float(TILE_APRON) - 0.5f);
  int left = int(texels.x);
  int upper = int(texels.y);
  spot.between = texels - vec2(float(left), float(upper));
  spot.index = spot.slot * TILE_TEXELS + upper * TILE_SIDE + left;
  return spot;
}

#define BILINEAR(read, at, between)                                                            \
  mix(mix(read(at), read((at) + 1), (between).x),                                              \
      mix(read((at) + TILE_SIDE), read((at) + TILE_SIDE + 1), (between).x), (between).y)

float texel_height(int index) {
  return heights[index];
}

float texel_hollow(int index) {
  return hollows[index];
}

// The rise along x and y, over two texels.
vec2 texel_rise(int index) {
  return vec2(heights[index + 1] - heights[index - 1], heights[index + TILE_SIDE] - heights[index - TILE_SIDE]);
}

// A texel's colour in linear light. The fourth component is 1 inside the set.
vec4 texel_colour(int index) {
  int bits = int(colours[index]);
  vec3 root = vec3(float(bits & 1023), float((bits >> 10) & 1023), float((bits >> 20) & 1023)) * (1.0f / 1023.0f);
  return vec4(root * root, float(bits >> 30));
}

float height_of(Spot spot) {
  return BILINEAR(texel_height, spot.index, spot.between);
}

float height_at(int level, vec3 place) {
  return height_of(spot_at(level, place));
}

// The finer of the two levels that serve at a depth, looking from `level` upwards.
int level_at(int level, float depth) {
  while (level < scenery.level_count - 2 && depth > levels[level].end) ++level;
  return level;
}

// The share of the next level in the blend at that depth.
float blend_at(int level, float depth) {
  return clamp((depth - levels[level].start) / (levels[level].end - levels[level].start), 0.0f, 1.0f);
}

// Few slopes are steeper, so no step needs to be shorter than this one allows.
#define STEEP_SLOPE 3.0f
// A height in texels. Further from the ground than this, the next level's share cannot matter.
#define NEAR_GROUND 3.0f
#define SHORTEST_STEP 0.8f
#define MOST_STEPS 1024

// A ray from the eye, on its way to the ground.
struct March {
  vec3 ray;     // 1 long in depth
  float run;    // its level length
  vec2 pace;    // the depth that takes it 1 along x, and along y
  float last;   // the depth at which it is below all ground, or else the farthest
  int level;
  float depth;
  float gap;  // above the ground at `depth_above`
  float depth_above;
  float gap_below;  // at `depth`, once that is below the ground
  bool is_done;
};

March march_of(vec3 ray) {
  March march;
  march.ray = ray;
  march.run = length(vec2(ray));
  march.pace = vec2(1.0f / max(abs(ray.x), 1e-9f), 1.0f / max(abs(ray.y), 1e-9f));
  march.last = min((scenery.eye.z - scenery.bottom) / max(-ray.z, 1e-9f), scenery.farthest);
  march.depth = 0.0f;
  march.depth_above = 0.0f;
  march.level = 0;
  march.gap = 0.0f;
  march.gap_below = 0.0f;
  march.is_done = false;
  return march;
}

March stepped(March march) {
  int level = level_at(march.level, march.depth);
  march.level = level;
  vec3 place = scenery.eye + march.ray * march.depth;
  float texel = levels[level].texel;
  float descent = -march.ray.z;
  float shortest = SHORTEST_STEP * texel / (march.run + abs(descent));
  // Above a level's top there are no tiles to read.
  if (place.z > levels[level].top) {
    float to_top = (place.z - levels[level].top) / max(descent, 1e-9f);
    march.gap = 0.0f;
    march.depth_above = min(min(march.depth + to_top, levels[level].end), march.last);
    march.depth = min(march.depth_above + shortest, march.last);
    march.is_done = march.depth >= march.last;
    return march;
  }
  Spot spot = spot_at(level, place);
  float height = height_of(spot);
  if (place.z - height < NEAR_GROUND * texel)
    height = mix(height, height_at(level + 1, place), blend_at(level, march.depth));
  float gap = place.z - height;
  if (gap <= 0.0f || march.depth >= march.last) {
    march.gap_below = min(gap, 0.0f);
    march.is_done = true;
    return march;
  }
  // Within its tile, the ray is safe above the top, and above the steepest slope from here.
  vec2 bound = bounds[spot.slot];
  float safe = max(gap / max(descent + bound.y * march.run, 1e-9f), (place.z - bound.x) / max(descent, 1e-9f));
  float to_edge = min((march.ray.x > 0.0f ? 1.0f - spot.in_tile.x : spot.in_tile.x) * march.pace.x,
                      (march.ray.y > 0.0f ? 1.0f - spot.in_tile.y : spot.in_tile.y) * march.pace.y);
  float stride = max(min(safe, to_edge * texel * float(TILE_CORE)), gap / (descent + STEEP_SLOPE * march.run));
  march.gap = gap;
  march.depth_above = march.depth;
  march.depth = min(march.depth + stride + shortest, march.last);
  return march;
}

// The depth at which a march that is done has met the ground.
float depth_of_hit(March march) {
  return mix(march.depth_above, march.depth, (march.gap + 1e-20f) / (march.gap - march.gap_below + 1e-20f));
}

#define NEAR_STEPS 5
#define RING_STEPS 5
#define RING_RATIO 1.1486984f

// `climb` is a direction with a level length of 1. These give the least slope by which it clears the ground, on the
// way to half of a level's reach, and from there to all of it.
float near_clearance(int level, vec3 from, vec3 climb, float stagger) {
  float least = 1e9f;
  for (int i = 0; i < NEAR_STEPS; ++i) {
    float way = levels[level].texel * (1.2f + 1.36f * (float(i) + stagger));
    vec3 place = from + climb * way;
    least = min(least, (place.z - height_at(level, place)) / way);
  }
  return least;
}

float ring_clearance(int level, vec3 from, vec3 climb, float stagger) {
  float least = 1e9f;
  float way = 0.5f * SHADOW_REACH * levels[level].texel * mix(1.0f, RING_RATIO, stagger);
  for (int i = 0; i < RING_STEPS; ++i) {
    vec3 place = from + climb * way;
    least = min(least, (place.z - height_at(level, place)) / way);
    way *= RING_RATIO;
  }
  return least;
}

// The ground at a ray's end, from two levels.
struct Ground {
  vec3 place;
  int level;
  float blend;
  vec2 own_heights;  // of each level
  vec3 normal;
  vec3 colour;
  float inside;
  float hollow;
};

Ground ground_at(March march) {
  float depth = depth_of_hit(march);
  Ground ground;
  ground.place = scenery.eye + march.ray * depth;
  ground.level = level_at(max(march.level - 1, 0), depth);
  ground.blend = blend_at(ground.level, depth);
  Spot fine = spot_at(ground.level, ground.place);
  Spot coarse = spot_at(ground.level + 1, ground.place);
  ground.own_heights = vec2(height_of(fine), height_of(coarse));
  ground.place.z = mix(ground.own_heights.x, ground.own_heights.y, ground.blend);
  vec2 rise = mix(BILINEAR(texel_rise, fine.index, fine.between),
                  0.5f * BILINEAR(texel_rise, coarse.index, coarse.between), ground.blend);
  ground.normal = normalize(vec3(-rise, 2.0f * levels[ground.level].texel));
  vec4 colour = mix(BILINEAR(texel_colour, fine.index, fine.between),
                    BILINEAR(texel_colour, coarse.index, coarse.between), ground.blend);
  ground.colour = vec3(colour);
  ground.inside = colour.w;
  ground.hollow = mix(BILINEAR(texel_hollow, fine.index, fine.between),
                      BILINEAR(texel_hollow, coarse.index, coarse.between), ground.blend);
  return ground;
}

// How much of the sky is seen in a direction that points upwards, within about `spread` radians. The further the
// ground, the coarser the level that is read: so shadows soften with distance, and need few tiles.
float openness(Ground ground, vec3 direction, float spread, float stagger) {
  float run = max(length(vec2(direction)), 1e-3f);
  vec3 climb = direction / run;
  // Radians for each unit of slope, over the spread. Near the zenith that would vanish, though the ground is far below.
  float per_slope = run * max(run, 0.5f) / spread;
  vec3 on_fine = vec3(vec2(ground.place), ground.own_heights.x);
  vec3 on_coarse = vec3(vec2(ground.place), ground.own_heights.y);
  float fine = min(near_clearance(ground.level, on_fine, climb, stagger),
                   ring_clearance(ground.level, on_fine, climb, stagger));
  float coarse = near_clearance(ground.level + 1, on_coarse, climb, stagger);
  float beyond = 1e9f;
  for (int level = ground.level + 1; level < scenery.level_count; ++level) {
    float way = 0.5f * SHADOW_REACH * levels[level].texel;
    float outermost = length(vec2(ground.place)) + 2.0f * way;
    float top = scenery.bottom + scenery.relief * SCALE_AT(scenery.growth, outermost * outermost);
    if ((ground.place.z + climb.z * way - top) * per_slope > way || beyond * per_slope < -1.0f) break;
    beyond = min(beyond, ring_clearance(level, ground.place, climb, stagger));
  }
  return mix(smoothstep(-1.0f, 1.0f, min(fine, beyond) * per_slope),
             smoothstep(-1.0f, 1.0f, min(coarse, beyond) * per_slope), ground.blend);
}
