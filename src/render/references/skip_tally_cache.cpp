#include "render/references/skip_tally_cache.hpp"

#include <algorithm>

namespace mandelscope::render {
namespace {

// Enough for the thumbnails of several looks, unless they are as large as a long orbit's.
constexpr std::size_t kMostKeptTallies = 16;
constexpr std::size_t kMostKeptTallyValues = std::size_t{1} << 26;

scene::Channels of_points(scene::Channels channels) {
  for (const scene::Channel channel : scene::all_channels()) {
    if ((static_cast<std::uint32_t>(channel) & TALLY_POINTS) == 0) channels.remove(channel);
  }
  return channels;
}

}  // namespace

bool SkipTallyCache::is_needed(const deep::Reference& reference, const scene::Channels& channels) {
  return (channels.set.bits() & TALLY_POINTS) != 0 &&
         !(reference.table.skips.empty() && reference.formula_table.skips.empty());
}

std::shared_ptr<const deep::SkipTallies> SkipTallyCache::find(
    const std::shared_ptr<const deep::Reference>& reference, const scene::Channels& channels) {
  const std::scoped_lock lock(mutex_);
  kept_.remove_if([](const Kept& kept) { return kept.reference.expired(); });
  const auto found = std::ranges::find_if(kept_, [&](const Kept& kept) {
    return kept.reference.lock() == reference && kept.channels == of_points(channels);
  });
  if (found == kept_.end()) return nullptr;
  kept_.splice(kept_.begin(), kept_, found);
  return found->tallies;
}

std::shared_ptr<const deep::SkipTallies> SkipTallyCache::find_or_build(
    const std::shared_ptr<const deep::Reference>& reference, const scene::Channels& channels,
    const Progress& progress) {
  if (auto found = find(reference, channels)) return found;
  auto built = std::make_shared<const deep::SkipTallies>(deep::tally_skips(*reference, channels, progress));
  const std::scoped_lock lock(mutex_);
  auto end = kept_.begin();
  for (std::size_t count = 1, values = built->values.size(); end != kept_.end(); ++end) {
    values += end->tallies->values.size();
    if (++count > kMostKeptTallies || values > kMostKeptTallyValues) break;
  }
  kept_.erase(end, kept_.end());
  kept_.push_front({reference, of_points(channels), built});
  return built;
}

}  // namespace mandelscope::render
