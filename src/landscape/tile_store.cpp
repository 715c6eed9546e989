#include "landscape/tile_store.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "base/stopwatch.hpp"

namespace mandelscope::landscape {
namespace {

// A GPU needs a million samples to be busy, and a CPU has to clear each batch's whole grid.
constexpr int kGpuBatchSide = 24;
constexpr int kCpuBatchSide = 8;
constexpr std::size_t kHurriedTiles = 128;  // the most in a batch that has little time

int samples_across(int tiles) {
  return tiles * TILE_CORE + 2 * TILE_APRON;
}

// Whether a tile computed under `limit` will do. One of a higher limit would show ground where its neighbours
// have the inside of the set.
bool suits(std::uint64_t limit, std::uint64_t wanted_limit) {
  return wanted_limit == 0 || limit == wanted_limit;
}

}  // namespace

void TileStore::reset(scene::ChannelSet channels) {
  batch_.reset();
  entries_.clear();
  index_.clear();
  channels_ = channels;
  capacity_ = 0;
  const render::DeviceInfo& device = backend_.device();
  const auto most_samples = static_cast<int>(std::sqrt(device.max_samples_with(channels)));
  const int side = std::min(device.is_gpu ? kGpuBatchSide : kCpuBatchSide, most_samples / TILE_SIDE);
  if (std::exchange(batch_side_, side) != side) grid_.reset();
}

// Room is left for one batch: a batch that an earlier view began must find room beside a whole atlas.
std::size_t TileStore::most_tiles() const {
  return std::min(kAtlasTiles, terrain_.most_kept_tiles(channels_.planes()) - batch_side_ * batch_side_);
}

std::size_t TileStore::find(Atlas& atlas, const Pyramid& pyramid, std::uint64_t wanted_limit) {
  std::size_t lacking = 0;
  for (std::size_t level = 0; level < atlas.levels.size(); ++level) {
    for (int slot = atlas.first_slots[level]; slot < atlas.first_slots[level + 1]; ++slot) {
      const auto found = index_.find(pyramid.tilings[level].key_of(atlas.places[slot]));
      const bool is_kept = found != index_.end();
      if (is_kept) entries_.splice(entries_.begin(), entries_, found->second);
      atlas.tiles[slot].kept = is_kept ? found->second->kept : -1;
      if (!is_kept || !suits(found->second->limit, wanted_limit)) ++lacking;
    }
  }
  return lacking;
}

bool TileStore::lacks(const TileKey& key, std::uint64_t wanted_limit) const {
  const auto found = index_.find(key);
  return found == index_.end() || !suits(found->second->limit, wanted_limit);
}

void TileStore::compute(const Atlas& atlas, const Source& source, std::uint64_t wanted_limit, double seconds,
                        const Progress& progress) {
  constexpr double kHurriedSeconds = 0.008;
  constexpr double kSliceOverrun = 1.5;  // a slice may take this many times as long as it is given
  const Stopwatch stopwatch;
  if (batch_ && !serves(*batch_, atlas, source.pyramid, wanted_limit)) batch_.reset();
  do {
    if (!batch_ && !start_batch(atlas, source, wanted_limit, seconds < kHurriedSeconds, progress)) return;

    if (grid_->advance((seconds - stopwatch.seconds()) / kSliceOverrun)) keep_batch();
  } while (stopwatch.seconds() < seconds);
}

bool TileStore::serves(const Batch& batch, const Atlas& atlas, const Pyramid& pyramid,
                       std::uint64_t wanted_limit) const {
  const int level = batch.tiles.front().first.exponent - pyramid.tilings.front().centre_tile.exponent;
  if (!suits(batch.limit, wanted_limit) || level < 0 || level >= std::ssize(atlas.levels)) return false;
  for (int slot = atlas.first_slots[level]; slot < atlas.first_slots[level + 1]; ++slot) {
    const TileKey key = pyramid.tilings[level].key_of(atlas.places[slot]);
    if (std::ranges::binary_search(batch.tiles, key, {}, &std::pair<TileKey, int>::first)) return true;
  }
  return false;
}

bool TileStore::start_batch(const Atlas& atlas, const Source& source, std::uint64_t wanted_limit,
                            bool is_hurried, const Progress& progress) {
  std::vector<glm::ivec2> places;
  std::size_t level = atlas.levels.size();
  while (places.empty() && level-- > 0) {
    for (int slot = atlas.first_slots[level]; slot < atlas.first_slots[level + 1]; ++slot) {
      if (lacks(source.pyramid.tilings[level].key_of(atlas.places[slot]), wanted_limit))
        places.push_back(atlas.places[slot]);
    }
  }
  if (places.empty()) return false;
  // The host takes milliseconds to list the samples of a GPU's whole batch.
  if (is_hurried) places.resize(std::min(places.size(), kHurriedTiles));
  // The square starts at the first row that lacks a tile, and at the first column that does within its rows.
  const int top = places.front().y;
  std::erase_if(places, [&](glm::ivec2 place) { return place.y >= top + batch_side_; });
  const int left = std::ranges::min(places, {}, [](glm::ivec2 place) { return place.x; }).x;
  std::erase_if(places, [&](glm::ivec2 place) { return place.x >= left + batch_side_; });

  const Tiling& tiling = source.pyramid.tilings[level];
  const render::Task task =
      source.lattice.task_for(source.task, tiling, {left, top, batch_side_, batch_side_});
  backend_.prepare(task, progress);
  if (!grid_) grid_ = backend_.make_grid(task.framing.region.size());
  Batch batch{.limit = source.is_rough ? 0 : task.limit};
  for (glm::ivec2& place : places) {
    const TileKey key = tiling.key_of(place);
    place -= glm::ivec2(left, top);
    batch.tiles.emplace_back(key, (place.y * grid_->size().width + place.x) * TILE_CORE);
  }
  std::ranges::sort(batch.tiles);
  grid_->begin(task);
  enqueue(places);
  batch_ = std::move(batch);
  return true;
}

// Neighbours share their aprons, so the tiles are cut into blocks and joined again into runs that do not
// overlap.
void TileStore::enqueue(std::span<const glm::ivec2> tiles) {
  constexpr int kBlock = render::Framing::kAlignment;
  static_assert(TILE_CORE % kBlock == 0 && TILE_SIDE % kBlock == 0);
  const int side = samples_across(batch_side_) / kBlock;
  std::vector<char> is_wanted(static_cast<std::size_t>(side) * side);
  glm::ivec2 last(0);
  for (const glm::ivec2 tile : tiles) {
    const glm::ivec2 first = tile * (TILE_CORE / kBlock);
    for (int y = first.y; y < first.y + TILE_SIDE / kBlock; ++y)
      std::fill_n(&is_wanted[y * side + first.x], TILE_SIDE / kBlock, 1);
    last = glm::max(last, tile);
  }
  std::vector<Region> parts;
  std::size_t samples = 0;
  for (int block = 0; block < side * side; ++block) {
    if (is_wanted[block] == 0) continue;
    append_to_runs(parts, {block % side * kBlock, block / side * kBlock, kBlock, kBlock});
    samples += kBlock * kBlock;
  }
  // A GPU does a rectangle's spare samples sooner than the host can list the wanted ones.
  const Region box{0, 0, samples_across(last.x + 1), samples_across(last.y + 1)};
  const bool takes_box = box.size().area() <= (backend_.device().is_gpu ? 2 : 1) * samples;
  takes_box ? grid_->enqueue(box, 1) : grid_->enqueue_parts(parts);
  samples_computed_ += takes_box ? box.size().area() : samples;
}

void TileStore::keep_batch() {
  constexpr std::size_t kLeastCapacity = 512;
  const std::size_t most = terrain_.most_kept_tiles(channels_.planes());
  while (capacity_ < std::min(most, entries_.size() + batch_->tiles.size())) {
    capacity_ = std::min(most, std::max(kLeastCapacity, 4 * capacity_));
    terrain_.make_room(capacity_, channels_);
  }
  std::vector<Arrival> arrivals;
  for (const auto& [key, first_sample] : batch_->tiles) {
    Entry& entry = entry_for(key);
    entry.limit = batch_->limit;
    arrivals.push_back({entry.kept, first_sample});
  }
  batch_.reset();
  terrain_.keep(*grid_, arrivals);
}

// A new tile takes the place of the one that was used longest ago, once there is no more room.
TileStore::Entry& TileStore::entry_for(const TileKey& key) {
  const auto [found, is_new] = index_.try_emplace(key);
  if (is_new) {
    if (entries_.size() < capacity_) {
      entries_.push_back({.kept = static_cast<int>(entries_.size())});
    } else {
      index_.erase(entries_.back().key);
    }
    found->second = std::prev(entries_.end());
    found->second->key = key;
  }
  entries_.splice(entries_.begin(), entries_, found->second);
  return entries_.front();
}

}  // namespace mandelscope::landscape
