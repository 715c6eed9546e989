#include "landscape/atlas.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <iterator>
#include <limits>

namespace mandelscope::landscape {
namespace {

// Beyond the view's centre the ground is seen ever more from the side, and a pixel covers a long strip of it.
// So texels grow with this power of the depth, faster than pixels do.
constexpr double kTexelGrowth = 1.4;
// The coarsest level takes its samples' heights without smoothing, so its texels must be wider than any
// relief is high.
constexpr double kLeastRootTexel = 4;
// The margin around the ground in sight, in texels: a shadow ray's reach, and some for rounding.
constexpr double kMargin = SHADOW_REACH + 2;

// The edges of a region's rays, in pixels from the picture's middle.
struct Frustum {
  Frustum(Size picture, Region region)
      : least(glm::dvec2(region.x, region.y) - scene::centre_of(picture)),
        most(least + glm::dvec2(region.width, region.height)) {}

  glm::dvec2 least;
  glm::dvec2 most;
};

// Points whose convex hull is the ground below the part of a frustum that lies between two depths, and
// between the top and the bottom of the relief.
std::vector<glm::dvec2> footprint(const Scenery& scenery, const Frustum& frustum, double nearest,
                                  double farthest, double top) {
  constexpr double kSlack = 1e-5;  // keeps a flat relief from falling through
  // The frustum seen from the side. Each corner is a depth, and that depth times a row.
  std::vector<glm::dvec2> outline{{nearest, nearest * frustum.least.y},
                                  {farthest, farthest * frustum.least.y},
                                  {farthest, farthest * frustum.most.y},
                                  {nearest, nearest * frustum.most.y}};
  const auto place_of = [&](glm::dvec2 point) {
    return glm::dvec3(scenery.eye) + glm::dvec3(scenery.forward) * point.x +
           glm::dvec3(scenery.down) * point.y;
  };
  const auto clip = [&](double height, double sign) {
    std::vector<glm::dvec2> kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
      const glm::dvec2 from = outline[index];
      const glm::dvec2 to = outline[(index + 1) % outline.size()];
      const double first = sign * (place_of(from).z - height) + kSlack;
      const double second = sign * (place_of(to).z - height) + kSlack;
      if (first >= 0) kept.push_back(from);
      if ((first >= 0) != (second >= 0)) kept.push_back(glm::mix(from, to, first / (first - second)));
    }
    outline = std::move(kept);
  };
  clip(top, -1);
  clip(scenery.bottom, 1);
  std::vector<glm::dvec2> points;
  for (const glm::dvec2 point : outline) {
    for (const double column : {frustum.least.x, frustum.most.x})
      points.emplace_back(place_of(point) + glm::dvec3(scenery.right) * (point.x * column));
  }
  return points;
}

// The greatest height of all ground that rays pass over on their way to that depth.
float top_within(const Scenery& scenery, Size picture, double depth) {
  using std::max;
  const glm::vec2 half = scene::centre_of(picture);
  float squared_way = 0;
  for (const float row : {-half.y, half.y}) {
    const glm::vec2 corner = scenery.eye + (scenery.forward + scenery.right * half.x + scenery.down * row) *
                                               static_cast<float>(depth);
    squared_way = max(squared_way, glm::dot(corner, corner));
  }
  return scenery.bottom + scenery.relief * SCALE_AT(scenery.growth, squared_way);
}

// The hull's corners in order, by Andrew's monotone chain.
std::vector<glm::dvec2> convex_hull(std::vector<glm::dvec2> points) {
  if (points.size() < 3) return points;
  std::ranges::sort(points, {}, [](glm::dvec2 point) { return std::pair(point.x, point.y); });
  std::vector<glm::dvec2> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t first = hull.size();
    for (const glm::dvec2 point : points) {
      while (hull.size() >= first + 2 &&
             glm::determinant(glm::dmat2(hull.back() - hull[hull.size() - 2], point - hull.back())) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// The first and last column of each row of tiles.
struct Spans {
  int first_row = 0;
  std::vector<glm::ivec2> rows;
};

// The tiles within kMargin of a convex polygon.
Spans spans_of(const std::vector<glm::dvec2>& corners, const Tiling& tiling) {
  constexpr double kReach = kMargin / TILE_CORE;
  constexpr int kNone = std::numeric_limits<int>::max();
  if (corners.empty()) return {};
  const auto in_tiles = [&](glm::dvec2 place) { return place / tiling.side + tiling.centre; };
  const auto tile_of = [](double at) { return static_cast<int>(std::floor(at)); };
  const auto [low, high] = std::ranges::minmax(corners, {}, [](glm::dvec2 point) { return point.y; });
  Spans spans{tile_of(in_tiles(low).y - kReach)};
  spans.rows.assign(tile_of(in_tiles(high).y + kReach) - spans.first_row + 1, {kNone, -kNone});
  for (std::size_t index = 0; index < corners.size(); ++index) {
    glm::dvec2 from = in_tiles(corners[index]);
    glm::dvec2 to = in_tiles(corners[(index + 1) % corners.size()]);
    if (from.y > to.y) std::swap(from, to);
    for (int row = tile_of(from.y - kReach); row <= tile_of(to.y + kReach); ++row) {
      glm::ivec2& span = spans.rows[row - spans.first_row];
      for (const double y : {row - kReach, row + 1 + kReach}) {
        const double x =
            std::lerp(from.x, to.x, std::clamp((y - from.y) / (to.y - from.y + 1e-30), 0.0, 1.0));
        span = {std::min(span.x, tile_of(x - kReach)), std::max(span.y, tile_of(x + kReach))};
      }
    }
  }
  return spans;
}

// Lays out a level's pages around the spans, and gives their tiles the next slots.
void add_level(Atlas& atlas, Level level, const Spans& spans) {
  glm::ivec2 columns = spans.rows.empty() ? glm::ivec2(0) : spans.rows.front();
  for (const glm::ivec2 span : spans.rows)
    columns = {std::min(columns.x, span.x), std::max(columns.y, span.y)};
  level.first_column = columns.x;
  level.first_row = spans.first_row;
  level.columns = columns.y - columns.x + 1;
  level.rows = std::max(1, static_cast<int>(spans.rows.size()));
  level.first_page = static_cast<int>(atlas.pages.size());
  atlas.levels.push_back(level);
  atlas.pages.resize(atlas.pages.size() + Size{level.columns, level.rows}.area());
  atlas.first_slots.push_back(static_cast<int>(atlas.places.size()));
  for (int row = 0; row < std::ssize(spans.rows); ++row) {
    for (int column = spans.rows[row].x; column <= spans.rows[row].y; ++column) {
      atlas.pages[level.first_page + row * level.columns + column - columns.x] =
          static_cast<int>(atlas.places.size());
      atlas.places.emplace_back(column, spans.first_row + row);
    }
  }
}

void describe_tiles(Atlas& atlas, const Pyramid& pyramid) {
  for (std::size_t level = 0; level < atlas.levels.size(); ++level) {
    const Tiling& tiling = pyramid.tilings[level];
    for (int slot = atlas.first_slots[level]; slot < atlas.first_slots[level + 1]; ++slot) {
      const glm::ivec2 halves = atlas.places[slot] + tiling.parity;
      const glm::ivec2 corner = (halves & 1) * (TILE_CORE / 2) + TILE_APRON;
      const glm::vec2 first =
          (glm::dvec2(atlas.places[slot]) - tiling.centre + (0.5 - TILE_APRON) / TILE_CORE) * tiling.side;
      Tile& tile = atlas.tiles.emplace_back(Tile{-1, -1, corner.x, corner.y, first.x, first.y});
      if (level + 1 == atlas.levels.size()) continue;
      const Level& above = atlas.levels[level + 1];
      const glm::ivec2 page = (halves >> 1) - glm::ivec2(above.first_column, above.first_row);
      tile.parent = atlas.pages[above.first_page + page.y * above.columns + page.x];
    }
  }
}

}  // namespace

Pyramid::Pyramid(const Scenery& scenery, Size picture, double density, const Lattice& lattice) {
  const double centre_texel = 2 / (picture.height * density);
  const auto depth_for = [&](double texel) {
    const double ratio = texel / centre_texel;
    return scene::kCameraDistance * (ratio < 1 ? ratio : std::pow(ratio, 1 / kTexelGrowth));
  };
  const double steepest_descent = -(scenery.forward.z + scenery.down.z * picture.height / 2.0);
  const double nearest = std::min<double>(
      (scenery.eye.z - scenery.bottom - scenery.relief) / steepest_descent, scene::kCameraDistance);
  int exponent = lattice.exponent_for(TILE_CORE * centre_texel * nearest / scene::kCameraDistance);
  do {
    const Tiling& tiling = tilings.emplace_back(lattice.tiling(exponent++));
    const double texel = tiling.side / TILE_CORE;
    levels.push_back({.scale = static_cast<float>(1 / tiling.side),
                      .shift_x = static_cast<float>(tiling.centre.x),
                      .shift_y = static_cast<float>(tiling.centre.y),
                      .texel = static_cast<float>(texel),
                      .start = static_cast<float>(depth_for(texel)),
                      .end = static_cast<float>(depth_for(2 * texel)),
                      .top = top_within(scenery, picture, depth_for(2 * texel))});
  } while (levels.back().start < scenery.farthest || levels.back().texel < kLeastRootTexel);
}

std::optional<Atlas> Atlas::of(const Pyramid& pyramid, const Scenery& scenery, Size picture, Region region,
                               std::size_t most_tiles) {
  const Frustum frustum(picture, region);
  Atlas atlas;
  // A level is drawn at its own depths. At all lesser ones it is needed as a parent, and for shadows.
  std::vector<glm::dvec2> ground;
  for (std::size_t index = 0; index < pyramid.levels.size(); ++index) {
    const Level& level = pyramid.levels[index];
    const double nearest = index == 0 ? 0 : level.start;
    if (nearest < scenery.farthest) {
      std::ranges::copy(
          footprint(scenery, frustum, nearest, std::min(level.end, scenery.farthest), level.top),
          std::back_inserter(ground));
      ground = convex_hull(std::move(ground));
    }
    const Spans spans = spans_of(ground, pyramid.tilings[index]);
    std::size_t count = atlas.places.size();
    for (const glm::ivec2 span : spans.rows) count += span.y - span.x + 1;
    if (count > most_tiles) return std::nullopt;
    add_level(atlas, level, spans);
  }
  atlas.first_slots.push_back(static_cast<int>(atlas.places.size()));
  describe_tiles(atlas, pyramid);
  return atlas;
}

}  // namespace mandelscope::landscape
