#include "render/verify/verify.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <random>
#include <thread>
#include <unordered_set>
#include <vector>

#include "render/verify/exact_pixel.hpp"

namespace mandelscope::render {
namespace {

constexpr int kTriesPerPixel = 16;
// If none of this many is well-conditioned, the view is dense.
constexpr std::size_t kFirstTries = 64;
constexpr int kFewestDense = 32;
constexpr double kToleratedShift = 1.0 / 20;

bool agrees(const scene::Sample& sample, const ExactPixel& exact) {
  if (std::isinf(exact.value)) return !sample.escaped();
  return std::abs(sample.escape_value() - exact.value) <= 0.02 + exact.slope * kToleratedShift + exact.leeway;
}

// Chosen without a look at the picture, so that a wrong one cannot hide its errors.
std::vector<std::size_t> scattered_indices(std::size_t size, std::size_t count) {
  std::mt19937_64 random(size);
  std::unordered_set<std::size_t> taken;
  std::vector<std::size_t> indices;
  while (indices.size() < std::min(size, count)) {
    const std::size_t index = random() % size;
    if (taken.insert(index).second) indices.push_back(index);
  }
  return indices;
}

class Verifier {
 public:
  Verifier(const scene::Scene& scene, const Framing& framing, std::uint64_t limit,
           std::span<const scene::Sample> samples, ThreadPool& pool, const Progress& progress)
      : exact_(scene, framing.picture),
        framing_(framing),
        limit_(limit),
        samples_(samples),
        pool_(pool),
        progress_(progress) {}

  // The first that many well-conditioned pixels among the candidates, and any on the way that ended far too
  // soon. Leaves those that were tried in vain.
  Verdict one_by_one(std::vector<std::size_t>& candidates, int wanted) const {
    std::vector<ExactPixel> exact(candidates.size());
    std::atomic<int> found = 0;
    const auto try_range = [&](std::size_t first, std::size_t end) {
      pool_.for_each(end - first, [&](std::size_t i) {
        if (found >= wanted) return;
        if (is_caller()) progress_.count("verifying", first + i, "pixels tried");
        exact[first + i] = follow(candidates[first + i], 0, limit_, true);
        found += exact[first + i].is_well_conditioned ? 1 : 0;
      });
    };
    const std::size_t first_tries = std::min(kFirstTries, candidates.size());
    try_range(0, first_tries);
    if (found > 0) try_range(first_tries, candidates.size());

    Verdict verdict;
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < candidates.size() && verdict.checked < wanted; ++i) {
      const scene::Sample& sample = samples_[candidates[i]];
      if (exact[i].is_well_conditioned) {
        ++verdict.checked;
        verdict.agreed += agrees(sample, exact[i]) ? 1 : 0;
      } else if (sample.escape_value() < exact[i].least) {
        ++verdict.checked;
      } else {
        others.push_back(candidates[i]);
      }
    }
    candidates = std::move(others);
    return verdict;
  }

  // Chaotic pixels are right if, on the whole, they are at most half as far from their exact values as a
  // tolerated shift moves those. Only an excess that chance does not explain counts against them.
  Verdict as_a_whole(std::span<const std::size_t> pixels) const {
    constexpr double kStandardErrors = 2.5;
    const std::uint64_t limit = limit_for(pixels);
    std::vector<double> values(2 * pixels.size());
    pool_.for_each(values.size(), [&](std::size_t i) {
      if (is_caller())
        progress_.report("verifying", static_cast<double>(i) / static_cast<double>(values.size()));
      values[i] = follow(pixels[i / 2], i % 2 == 0 ? 0 : kToleratedShift, limit, false).value;
    });
    const auto distance = [&](double a, double b) {
      const auto level = [&](double value) {
        return std::log(std::clamp(value, 1.0, static_cast<double>(limit)));
      };
      return std::min(1.0, std::abs(level(a) - level(b)));
    };
    const auto count = static_cast<int>(pixels.size());
    Verdict verdict{.checked = count, .dense = count};
    double squared_excess = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const double error = distance(samples_[pixels[i]].escape_value(), values[2 * i]);
      const double shift =
          std::max(distance(values[2 * i + 1], values[2 * i]), distance(values[2 * i] + 0.04, values[2 * i]));
      verdict.dense_error += error;
      verdict.dense_shift += shift;
      verdict.agreed += error <= shift / 2 ? 1 : 0;
      squared_excess += (error - shift / 2) * (error - shift / 2);
    }
    if (verdict.dense_error - verdict.dense_shift / 2 <= kStandardErrors * std::sqrt(squared_excess))
      verdict.agreed = count;
    return verdict;
  }

 private:
  bool is_caller() const { return std::this_thread::get_id() == caller_; }

  ExactPixel follow(std::size_t index, double shift, std::uint64_t limit, bool only_if_tame) const {
    const auto width = static_cast<std::size_t>(framing_.region.width);
    const std::size_t row = index / width;
    const glm::dvec2 corner = glm::dvec2(framing_.region.x, framing_.region.y) + 0.5 + framing_.jitter;
    const glm::dvec2 position = corner + glm::dvec2(index % width, row) + shift * glm::dvec2(0.8, 0.6);
    return exact_.at(position, limit, only_if_tame, progress_);
  }

  // The slowest few would take nearly all of the time, and tell no more than the others.
  std::uint64_t limit_for(std::span<const std::size_t> pixels) const {
    std::vector<std::uint64_t> counts;
    for (const std::size_t index : pixels) {
      if (samples_[index].escaped()) counts.push_back(samples_[index].count());
    }
    std::ranges::sort(counts);
    return counts.empty() ? limit_ : std::min(limit_, 16 + 4 * counts[counts.size() / 2]);
  }

  ExactPicture exact_;
  const Framing& framing_;
  std::uint64_t limit_;
  std::span<const scene::Sample> samples_;
  ThreadPool& pool_;
  const Progress& progress_;
  std::thread::id caller_ = std::this_thread::get_id();  // the only one that may report
};

}  // namespace

Verdict& Verdict::operator+=(const Verdict& other) {
  checked += other.checked;
  agreed += other.agreed;
  unjudged += other.unjudged;
  dense += other.dense;
  dense_error += other.dense_error;
  dense_shift += other.dense_shift;
  return *this;
}

Verdict verify(const scene::Scene& scene, const Framing& framing, std::uint64_t limit,
               std::span<const scene::Sample> samples, int pixels, ThreadPool& pool,
               const Progress& progress) {
  const Verifier verifier(scene, framing, limit, samples, pool, progress);
  std::vector<std::size_t> candidates =
      scattered_indices(samples.size(), std::size_t{kTriesPerPixel} * std::max(pixels, 8));
  Verdict verdict = verifier.one_by_one(candidates, pixels);
  verdict.unjudged = static_cast<int>(candidates.size());
  if (verdict.checked == pixels) return verdict;
  const std::size_t dense =
      std::min<std::size_t>(candidates.size(), std::max(kFewestDense, pixels - verdict.checked));
  verdict.unjudged = verdict.checked == 0 ? 0 : verdict.unjudged - static_cast<int>(dense);
  return verdict += verifier.as_a_whole(std::span(candidates).first(dense));
}

}  // namespace mandelscope::render
