#include "output/film/rolling_map.hpp"

#include <algorithm>

namespace mandelscope::output {

std::size_t most_samples(const render::DeviceInfo& device, const scene::Scene& scene) {
  return device.max_samples_with(scene::channels_of(scene).set);
}

RollingMap::RollingMap(devices::Engine& engine, FilmPlanner& planner, render::FrameMaker& maker,
                       const Storyboard& board, const Passage& passage, Size size, Effort& effort)
    : engine_(engine),
      planner_(planner),
      maker_(maker),
      passage_(passage),
      size_(size),
      effort_(effort),
      scene_(board.at(passage.first).scene),
      map_(board.map_of(passage)),
      sectors_(map_.sectors_within(maker.max_sector_bytes(), scene::channels_of(scene_).set,
                                   most_samples(engine.backend().device(), scene_))),
      tiers_(map_.tiers().size()) {
  for (int frame = passage.first; frame <= passage.last; ++frame) {
    const std::size_t take = board.take_at(frame);
    const std::uint64_t limit = planner.exposures(take).limit_at(frame);
    for (std::size_t tier = 0; tier < tiers_.size(); ++tier) {
      const auto [first, last] = map_.strips_for(tier, board.takes()[take].at(frame).log2_scale);
      for (std::int64_t strip = first; strip <= last; ++strip) {
        std::uint64_t& highest = tiers_[tier].limits[strip];
        highest = std::max(highest, limit);
      }
    }
  }
  for (std::size_t tier = 0; tier < tiers_.size(); ++tier)
    tiers_[tier].slots.resize(map_.tiers()[tier].slots);
}

void RollingMap::paint(int picture, const scene::View& view, const colour::Shading& shading,
                       std::span<const glm::dvec2> pattern, const Progress& progress) {
  for (std::size_t tier = 0; tier < tiers_.size(); ++tier) {
    const auto [first, last] = map_.strips_for(tier, log2_scale_of(view, size_));
    for (std::int64_t strip = first; strip <= last; ++strip) {
      if (tiers_[tier].slots[map_.tiers()[tier].slot_of(strip)] != strip) compute(tier, strip, progress);
    }
  }
  const int count = static_cast<int>(pattern.size());
  std::vector<render::Projection> batch;
  for (int index = 0; index < count; ++index) {
    render::Projection& projection =
        batch.emplace_back(map_.projection_of(view, pattern[index], index, count, sectors_));
    projection.limit_low = static_cast<uint>(shading.limit);
    projection.limit_high = static_cast<uint>(shading.limit >> 32);
    projection.channels = channels_.value_or(scene::ChannelSet()).bits();
    if (batch.size() < render::FrameMaker::kMostProjections && index + 1 < count) continue;
    progress.throw_if_cancelled();
    maker_.add(picture, batch, shading);
    batch.clear();
  }
}

void RollingMap::compute(std::size_t tier, std::int64_t strip, const Progress& progress) {
  TierState& state = tiers_[tier];
  scene::Scene scene = scene_;
  scene.view = map_.view_of(tier, strip);
  render::Task task =
      planner_.plan(passage_, scene, map_.framing_of(tier, 0, sectors_), state.limits.at(strip), progress);
  if (!channels_)
    maker_.make_map(sectors_, map_.sector_samples(sectors_), channels_.emplace(task.channels.set));
  if (!state.grid) state.grid = engine_.backend().make_grid(task.framing.region.size());
  for (int sector = 0; sector < sectors_; ++sector) {
    task.framing = map_.framing_of(tier, sector, sectors_);
    effort_.pixel_seconds += engine_.compute(task, *state.grid, progress);
    effort_.samples += state.grid->size().area();
    maker_.keep(*state.grid, sector, map_.place_of(tier, strip, sectors_));
  }
  state.slots[map_.tiers()[tier].slot_of(strip)] = strip;
}

}  // namespace mandelscope::output
