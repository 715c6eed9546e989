#include <array>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <utility>

#include "colour/paint/paint_loops.hpp"
#include "landscape/terrain.hpp"

namespace mandelscope::landscape {
namespace {

using colour::Float4;
using scene::PackedSample;

struct HeightShader : colour::Glsl {
  Profile profile;
  float* heights;
  float* hollows;
  uint* colours;

  // clang-format off
#include "colour/numbers.h"
#include "landscape/profile.h"
#include "landscape/refine.h"
  // clang-format on
};

using glm::vec2;
using glm::vec4;

// GLM has the rest of what the shared text takes from GLSL.
using glm::clamp;
using glm::exp;
using glm::max;
using glm::min;
using glm::mix;
using glm::smoothstep;
using glm::sqrt;
using std::abs;

struct RayShader {
  Scenery scenery;
  const Level* levels;
  const int* pages;
  const float* heights;
  const float* hollows;
  const uint* colours;
  const vec2* bounds;

  // clang-format off
#include "landscape/ground.h"
#include "landscape/sky.h"
#include "landscape/light.h"
  // clang-format on
};

struct HostSheet final : LightSheet {
  explicit HostSheet(Size size) : light(size.area(), Float4(0, 0, 0, 1)) {}

  void add_to(render::Canvas& canvas, const colour::Shading& shading) override {
    canvas.add_light(light, shading);
  }

  std::vector<Float4> light;
};

struct KeptSamples {
  std::vector<scene::Sample> samples;
  std::vector<float> planes;
};

using TileFloats = std::array<float, TILE_TEXELS>;

// The heights that a tile's samples ask for. Its first and last rows get none.
[[gnu::flatten]] void find_wanted_heights(HeightShader shader, Tile tile,
                                          const scene::Sample* __restrict samples,
                                          const float* __restrict distances, float texel,
                                          TileFloats& wanted) {
  constexpr int kEnd = TILE_TEXELS - TILE_SIDE;
  if (shader.profile.source == HEIGHT_OF_VALUE) {
    for (int at = TILE_SIDE; at < kEnd; ++at)
      wanted[at] = shader.wanted_height(samples[at], shader.share_at_value(samples[at]),
                                        shader.scale_of_texel(tile, at, texel));
    return;
  }
  for (int at = TILE_SIDE; at < kEnd; ++at)
    wanted[at] = glm::length(vec2(distances[at], distances[at + TILE_TEXELS]));
  for (int at = TILE_SIDE; at < kEnd; ++at) {
    if (wanted[at] <= LONGEST_DISTANCE) continue;
    wanted[at] = shader.distance_by_slope(samples[at], samples[at - 1], samples[at + 1],
                                          samples[at - TILE_SIDE], samples[at + TILE_SIDE]);
  }
  for (int at = TILE_SIDE; at < kEnd; ++at) {
    const float scale = shader.scale_of_texel(tile, at, texel);
    wanted[at] =
        shader.wanted_height(samples[at], shader.share_at_distance(wanted[at] * texel / scale), scale);
  }
}

// The heights and hollows of a row, from the parent alone. Taking texels in pairs lets the loop vectorise.
[[gnu::flatten]] void inherit_row(HeightShader shader, Tile tile, int y, float* __restrict heights,
                                  float* __restrict hollows) {
  const HeightShader::Ancestry first = shader.ancestry_of(tile, 0, y);
  for (int pair = TILE_RIM / 2; pair < (TILE_SIDE - TILE_RIM) / 2; ++pair) {
    for (int second = 0; second < 2; ++second) {
      const HeightShader::Footing footing =
          shader.inherited_footing({first.index + pair, 2 * second - 1, first.down});
      heights[2 * pair + second] = footing.height;
      hollows[2 * pair + second] = footing.hollow;
    }
  }
}

[[gnu::flatten]] void correct_row(HeightShader shader, bool has_parent, const float* __restrict wanted,
                                  float texel, float* __restrict heights, float* __restrict hollows) {
  for (int x = TILE_RIM; x < TILE_SIDE - TILE_RIM; ++x) {
    HeightShader::Footing footing = shader.level_footing(BLURRED(wanted, x));
    if (has_parent) footing = shader.corrected({heights[x], hollows[x]}, footing.height, texel);
    heights[x] = footing.height;
    hollows[x] = footing.hollow;
  }
}

// A few rays take their steps in turn, so that each one's wait for memory overlaps the others'.
[[gnu::flatten]] void cast_row(RayShader shader, const Volley& volley, int y, Float4* light) {
  constexpr int kRaysInTurn = 8;
  for (int left = volley.x; left < volley.x + volley.width; left += kRaysInTurn) {
    const int count = std::min(kRaysInTurn, volley.x + volley.width - left);
    std::array<RayShader::March, kRaysInTurn> marches;
    for (int ray = 0; ray < count; ++ray)
      marches[ray] = shader.march_of(shader.ray_of(volley, left + ray, y));
    for (int step = 0, under_way = count; step < MOST_STEPS && under_way > 0; ++step) {
      under_way = 0;
      for (int ray = 0; ray < count; ++ray) {
        if (marches[ray].is_done) continue;
        marches[ray] = shader.stepped(marches[ray]);
        ++under_way;
      }
    }
    for (int ray = 0; ray < count; ++ray) {
      const vec3 own = shader.light_along(marches[ray], volley.stagger);
      Float4& mean = light[left + ray];
      mean = mean * (1 - volley.share) + Float4(own.r, own.g, own.b, 0) * volley.share;
      mean.lanes[3] = 1;
    }
  }
}

class HostTerrain final : public Terrain {
 public:
  explicit HostTerrain(ThreadPool& pool) : pool_(pool) {}

  std::size_t most_kept_tiles(int planes) const override {
    return kKeptBytes / (TILE_TEXELS * (sizeof(scene::Sample) + planes * sizeof(float)));
  }

  void make_room(std::size_t tiles, scene::ChannelSet channels) override {
    if (std::exchange(channels_, channels) != channels) kept_.clear();
    kept_.resize(tiles);
  }

  void keep(render::SampleGrid& grid, std::span<const Arrival> arrivals) override {
    const scene::Sample* samples = grid.samples().data();
    const float* planes = grid.channel_planes().values.data();
    const Size size = grid.size();
    const auto copy_tile = [&](const auto* from, auto* to) {
      for (int y = 0; y < TILE_SIDE; ++y) std::copy_n(from + y * size.width, TILE_SIDE, to + y * TILE_SIDE);
    };
    pool_.for_each(arrivals.size(), [&](std::size_t index) {
      const Arrival arrival = arrivals[index];
      KeptSamples& kept = kept_[arrival.kept];
      kept.samples.resize(TILE_TEXELS);
      kept.planes.resize(channels_.planes() * TILE_TEXELS);
      copy_tile(samples + arrival.first_sample, kept.samples.data());
      for (int plane = 0; plane < channels_.planes(); ++plane)
        copy_tile(planes + plane * size.area() + arrival.first_sample, &kept.planes[plane * TILE_TEXELS]);
    });
  }

  void build(const Atlas& atlas, const Scenery& scenery, const Profile& profile,
             colour::Shading shading) override {
    const std::size_t texels = std::max<std::size_t>(atlas.tiles.size(), 1) * TILE_TEXELS;
    if (texels > heights_.size()) {
      heights_.resize(texels);
      hollows_.resize(texels);
      colours_.resize(texels);
      bounds_.resize(texels / TILE_TEXELS);
    }
    scenery_ = scenery;
    levels_ = atlas.levels;
    pages_ = atlas.pages;
    const double height = shading.picture_height;
    const HeightShader shader{{}, profile, heights_.data(), hollows_.data(), colours_.data()};
    for (std::size_t level = levels_.size(); level-- > 0;) {
      shading.picture_height = height / levels_[level].texel;
      style_builder_->prepare(shading, channels_, TILE_SIDE);
      const int first = atlas.first_slots[level];
      pool_.for_each(atlas.first_slots[level + 1] - first, [&](std::size_t index) {
        const int slot = first + static_cast<int>(index);
        build_tile(shader, atlas.tiles[slot], slot, levels_[level].texel);
      });
    }
  }

  std::unique_ptr<LightSheet> make_sheet(Size size) override { return std::make_unique<HostSheet>(size); }

  void cast(const Volley& volley, LightSheet& sheet) override {
    const RayShader shader{scenery_,        levels_.data(),  pages_.data(), heights_.data(),
                           hollows_.data(), colours_.data(), bounds_.data()};
    Float4* light = dynamic_cast<HostSheet&>(sheet).light.data();
    // In short runs, so that a thin volley keeps all cores busy too.
    constexpr int kRun = 256;
    const int runs = divide_rounding_up(volley.width, kRun);
    pool_.for_each(static_cast<std::size_t>(volley.height) * runs, [&](std::size_t index) {
      const int y = volley.y + static_cast<int>(index) % volley.height;
      Volley run = volley;
      run.x += static_cast<int>(index) / volley.height * kRun;
      run.width = std::min(kRun, volley.x + volley.width - run.x);
      cast_row(shader, run, y, light + static_cast<std::size_t>(y) * volley.sheet_width);
    });
  }

 private:
  void build_tile(HeightShader shader, Tile tile, int slot, float texel) {
    const int first = slot * TILE_TEXELS;
    TileFloats wanted;
    if (tile.kept >= 0) {
      const KeptSamples& kept = kept_[tile.kept];
      const float* distances =
          scene::ChannelPlanes{channels_, kept.planes}.plane(scene::Channel::Distance).data();
      find_wanted_heights(shader, tile, kept.samples.data(), distances, texel, wanted);
      paint(shader, kept, &colours_[first]);
    }
    for (int y = TILE_RIM; y < TILE_SIDE - TILE_RIM; ++y) {
      const int row = first + y * TILE_SIDE;
      if (tile.parent >= 0) inherit_row(shader, tile, y, &heights_[row], &hollows_[row]);
      if (tile.kept >= 0) {
        correct_row(shader, tile.parent >= 0, &wanted[y * TILE_SIDE], texel, &heights_[row], &hollows_[row]);
        continue;
      }
      for (int x = TILE_RIM; x < TILE_SIDE - TILE_RIM; ++x)
        colours_[row + x] = shader.inherited_colour(shader.ancestry_of(tile, x, y));
    }
    vec2 most(shader.profile.bottom, 0);
    for (int y = TILE_APRON - 1; y <= TILE_APRON + TILE_CORE; ++y) {
      const HeightShader::Bounds row = shader.bounds_of_row(slot, y);
      most = glm::max(most, {row.top, row.rise});
    }
    bounds_[slot] = {most.x, std::sqrt(most.y) / texel};
  }

  void paint(HeightShader shader, const KeptSamples& kept, uint* __restrict colours) const {
    std::array<Float4, TILE_TEXELS> light;
    const colour::PaintJob job{*style_builder_,        kept.samples, kept.planes,
                               {TILE_SIDE, TILE_SIDE}, light.data(), true};
    for (int top = 0; top < TILE_SIDE; top += colour::kPatch.height)
      colour::paint_patch(job, {0, top, TILE_SIDE, colour::kPatch.height});
    const scene::Sample* samples = kept.samples.data();
    for (int at = 0; at < TILE_TEXELS; ++at)
      colours[at] = shader.packed_colour(light[at][0], light[at][1], light[at][2], !samples[at].escaped());
  }

  ThreadPool& pool_;
  scene::ChannelSet channels_;
  std::vector<KeptSamples> kept_;
  std::unique_ptr<colour::StyleBuilder> style_builder_ = std::make_unique<colour::StyleBuilder>();
  Scenery scenery_{};
  std::vector<Level> levels_;
  std::vector<int> pages_;
  std::vector<float> heights_;
  std::vector<float> hollows_;
  std::vector<uint> colours_;
  std::vector<vec2> bounds_;
};

}  // namespace

std::unique_ptr<Terrain> make_host_terrain(ThreadPool& pool) {
  return std::make_unique<HostTerrain>(pool);
}

}  // namespace mandelscope::landscape
