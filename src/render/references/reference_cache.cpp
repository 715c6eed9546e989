#include "render/references/reference_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"
#include "numeric/decimal_arithmetic.hpp"

namespace mandelscope::render {
namespace {

constexpr std::size_t kMaxKept = 4;
// Besides the latest reference, whatever its size.
constexpr std::size_t kMaxKeptBytes = 200'000'000;
// A float places a pixel that is 2^12 pixels from the reference to 2^-12 pixel; at 2^19 it still previews.
constexpr double kLog2Reach = 12;
constexpr double kLog2RoughReach = 19;

bool serves(const deep::Reference& reference, const deep::ReferenceNeed& need, bool rough) {
  if (reference.built_for.fractal != need.fractal) return false;
  // A formula that reads the limit is another one under each.
  if (need.program && need.program->perturbation->recurrence->depends_on_limit &&
      reference.built_for.program != need.program)
    return false;
  if (!reference.is_long_enough_for(need.steps) && !reference.is_full && !rough) return false;
  if (need.log2_pixel < reference.log2_finest_pixel - (rough ? 16 : 0)) return false;
  const double reach =
      std::max(need.log2_pixel + (rough ? kLog2RoughReach : kLog2Reach), need.log2_radius + 1);
  return reference.log2_end_distance <= reach && offset_from(reference, need).log2_abs() <= reach;
}

}  // namespace

WideComplex offset_from(const deep::Reference& reference, const deep::ReferenceNeed& need) {
  return difference(need.centre, reference.built_for.centre);
}

std::shared_ptr<const deep::Reference> ReferenceCache::find(const deep::ReferenceNeed& need, bool rough) {
  const std::lock_guard lock(mutex_);
  const auto first_serving = [&](bool roughly) {
    return std::find_if(kept_.begin(), kept_.end(), [&](auto& kept) { return serves(*kept, need, roughly); });
  };
  auto found = first_serving(false);
  if (found == kept_.end() && rough) found = first_serving(true);
  if (found == kept_.end()) return nullptr;
  kept_.splice(kept_.begin(), kept_, found);
  return kept_.front();
}

std::shared_ptr<const deep::Reference> ReferenceCache::find_or_build(const deep::ReferenceNeed& need,
                                                                     const Progress& progress) {
  if (auto found = find(need, false)) return found;
  auto built = load_or_build(need, progress);
  const std::lock_guard lock(mutex_);
  std::size_t count = 1;
  std::size_t bytes = 0;
  kept_.remove_if([&](auto& kept) {
    bytes += kept->bytes();
    return ++count > kMaxKept || bytes > kMaxKeptBytes;
  });
  kept_.push_front(built);
  return built;
}

std::shared_ptr<const deep::Reference> ReferenceCache::load_or_build(const deep::ReferenceNeed& need,
                                                                     const Progress& progress) {
  const auto serves_need = [&](const deep::Reference& reference) { return serves(reference, need, false); };
  if (auto stored = store_.load(need, serves_need, progress))
    return std::make_shared<const deep::Reference>(std::move(*stored));
  const Stopwatch stopwatch;
  auto built =
      std::make_shared<const deep::Reference>(deep::build_reference(need, options_, pool_, progress));
  if (store_.is_worth_saving(*built, stopwatch.seconds())) {
    const std::lock_guard lock(mutex_);
    savings_.remove_if(
        [](auto& saving) { return saving.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    // The picture need not wait for the disk.
    savings_.push_back(std::async(std::launch::async, [this, saved = built]() mutable {
      store_.save(*std::exchange(saved, nullptr));
    }));
  }
  return built;
}

void ReferenceCache::keep_only(std::shared_ptr<const deep::Reference> reference) {
  const std::lock_guard lock(mutex_);
  kept_.clear();
  if (reference) kept_.push_back(std::move(reference));
}

}  // namespace mandelscope::render
