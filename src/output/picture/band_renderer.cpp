#include "output/picture/band_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "output/picture/part_of.hpp"
#include "output/picture/raw_channels.hpp"

namespace mandelscope::output {
namespace {

constexpr int kAlignment = render::Framing::kAlignment;

constexpr std::size_t kGpuTileSamples = 1 << 23;  // a whole 4K picture, which keeps a GPU busiest
constexpr std::size_t kCpuTileSamples = 1 << 21;  // samples and their saved states take host memory

std::size_t tile_samples_for(const render::DeviceInfo& device) {
  return device.is_gpu ? kGpuTileSamples : kCpuTileSamples;
}

// The length of equal, aligned parts of a side that are no longer than `most`, if alignment allows.
int part_length(int side, std::size_t most) {
  if (most >= static_cast<std::size_t>(side)) return side;
  const int blocks = divide_rounding_up(side, kAlignment);
  const int parts = divide_rounding_up(blocks, std::max(1, static_cast<int>(most) / kAlignment));
  return divide_rounding_up(blocks, parts) * kAlignment;
}

}  // namespace

BandRenderer::BandRenderer(devices::Engine& engine, Planes planes, int samples, std::size_t tile_samples,
                           Effort& effort)
    : engine_(engine),
      planes_(planes),
      samples_(samples),
      tile_samples_(tile_samples > 0 ? tile_samples : tile_samples_for(engine.backend().device())),
      effort_(effort) {}

Band BandRenderer::render(std::span<const render::Task> tasks, const colour::Shading& shading,
                          const colour::Glow* glow, Region region, const Progress& progress) {
  Band band(region, planes_, tasks.front().limit);
  const std::size_t most_samples =
      std::min(tile_samples_, engine_.backend().device().max_samples_with(tasks.front().channels.set));
  std::vector<std::pair<const render::Task*, Tile>> tiles;
  for (const render::Task& task : tasks) {
    const Region section{task.framing.region.x, region.y, task.framing.region.width, region.height};
    for (const Tile& tile : cut_into_tiles(task.framing.picture, section, most_samples))
      tiles.emplace_back(&task, tile);
  }
  for (std::size_t index = 0; index < tiles.size(); ++index)
    render_tile(*tiles[index].first, tiles[index].second, shading, glow, band,
                part_of(progress, "Rendering", index, tiles.size()));
  return band;
}

void BandRenderer::render_tile(render::Task task, const Tile& tile, const colour::Shading& shading,
                               const colour::Glow* glow, Band& band, const Progress& progress) {
  task.framing.region = tile.computed;
  prepare(tile.computed.size(), planes_.alpha ? 2 : planes_.has_colour() ? 1 : 0);
  render::Sampler sampler(samples_, tile.computed, engine_.pool());
  bool lacks_values = planes_.has_values() || !planes_.has_colour();
  const std::size_t steps = (planes_.has_colour() ? sampler.most_rounds() : 0) + (lacks_values ? 1 : 0);
  const auto take = [&](const render::Round& round, std::size_t step) {
    compute(task, round, part_of(progress, "Rendering", step, steps));
    if (!round.is_at_centres()) return;
    keep_values(tile, band);
    lacks_values = false;
  };
  if (planes_.has_colour()) {
    for (std::size_t step = 0; const std::optional<render::Round> round = sampler.next(*canvases_.front());) {
      take(*round, step++);
      colour::Shading placed = shading;
      placed.scatter = {round->scatter, tile.computed.x, tile.computed.y};
      placed.lens = task.lens;
      placed.picture_width = task.framing.picture.width;
      paint(std::move(placed));
    }
    keep_colours({task.framing.picture, tile.computed, tile.kept, canvases_.back().get(),
                  planes_.alpha ? canvases_.front().get() : nullptr, glow},
                 band, engine_.pool());
  }
  if (lacks_values) take({}, steps - 1);
  progress.report("Rendering", 1);
}

std::vector<BandRenderer::Tile> BandRenderer::cut_into_tiles(Size picture, Region band,
                                                             std::size_t most_samples) const {
  const int margin = planes_.has_colour() ? render::Sampler::margin_for(samples_) : 0;
  const Region whole = grown(band, margin, picture);
  if (whole.size().area() <= most_samples) return {{band, whole}};

  const auto without_margins = [&](std::size_t length) {
    return length - std::min<std::size_t>(length, 2 * margin);
  };
  const int height =
      part_length(band.height, without_margins(static_cast<std::size_t>(std::sqrt(most_samples))));
  const int width = part_length(band.width, without_margins(most_samples / (height + 2 * margin)));
  std::vector<Tile> tiles;
  for (int y = 0; y < band.height; y += height) {
    for (int x = 0; x < band.width; x += width) {
      const Region kept{band.x + x, band.y + y, std::min(width, band.width - x),
                        std::min(height, band.height - y)};
      tiles.push_back({kept, grown(kept, margin, picture)});
    }
  }
  return tiles;
}

void BandRenderer::prepare(Size size, std::size_t canvases) {
  if (!grid_ || grid_->size() != size) {
    canvases_.clear();  // before the new ones take their memory
    grid_.reset();
    grid_ = engine_.backend().make_grid(size);
  }
  while (canvases_.size() < canvases) canvases_.push_back(engine_.backend().make_canvas(size));
  for (std::size_t index = 0; index < canvases; ++index) canvases_[index]->clear();
}

void BandRenderer::compute(const render::Task& task, const render::Round& round, const Progress& progress) {
  effort_.pixel_seconds += engine_.compute(round.applied_to(task), *grid_, progress, round.parts);
  effort_.samples += round.samples(grid_->size());
  progress.report("Rendering", 1);
}

void BandRenderer::keep_values(const Tile& tile, Band& band) {
  if (!planes_.has_values()) return;
  const std::span<const scene::Sample> samples = grid_->samples();
  if (planes_.samples) copy_region(tile.kept, samples.data(), tile.computed, band.samples, band.region);
  if (!planes_.raw && !planes_.values) return;
  const scene::ChannelPlanes channels = grid_->channel_planes();
  const auto keep = [&](const auto& values, auto& plane) {
    copy_region(tile.kept, values.data(), tile.computed, plane, band.region, values.size() / samples.size());
  };
  if (planes_.raw) keep(raw_pixels(samples, channels), band.raw);
  if (!planes_.further.empty()) keep(interleaved(planes_.further, samples, channels), band.further);
  if (planes_.values) keep(raw_values(*planes_.values, samples, channels), band.values);
}

// The sampler reads the first canvas, where green shows the edge between a dark colour and a clear part.
void BandRenderer::paint(colour::Shading shading) {
  if (planes_.alpha) {
    shading.look.transparency.backing = kGreenBacking;
    canvases_.front()->add(*grid_, shading);
    shading.look.transparency.backing = kBlackBacking;
  }
  canvases_.back()->add(*grid_, shading);
}

}  // namespace mandelscope::output
