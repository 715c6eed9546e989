#include "render/verify.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <random>
#include <unordered_set>
#include <vector>

#include "orbit/direct_iterator.hpp"

namespace mandelscope {
namespace {

// The most that the escape value of a well-conditioned pixel changes across it.
constexpr double kMaxSlope = 10;
constexpr int kTriesPerPixel = 16;

struct ExactPixel {
  double value = 0;
  double slope = 0;
};

// Nothing if the pixel is ill-conditioned.
std::optional<ExactPixel> iterate_exactly(const Scene& scene, Size size, glm::dvec2 position,
                                          std::uint64_t limit, const Progress& progress) {
  const double log2_pixel = log2_pixel_size(scene.view, size);
  const long bits = 96 + std::lround(std::max(0.0, -log2_pixel) * (scene.fractal.julia ? 2 : 1));
  BigComplex point(scene.view.centre, bits);
  point += offset_at(scene.view, size, position);
  DirectIterator iterator(point, scene.fractal.julia ? BigComplex(*scene.fractal.julia, bits) : point);
  const WideComplex pixel = WideComplex::from_log2(log2_pixel);
  WideComplex change = pixel;  // of z, from this pixel to the next
  BigComplex seen = point;
  for (std::uint64_t count = scene.fractal.julia ? 0 : 1;; ++count) {
    const WideComplex z = iterator.z().to_wide();
    if (z.exponent >= 7 && 2 * z.log2_abs() > std::log2(ESCAPE_NORM)) {
      const double ln_z = z.log2_abs() * std::numbers::ln2;
      const double slope = std::exp2(change.log2_abs() - z.log2_abs()) / (ln_z * std::numbers::ln2);
      if (slope > kMaxSlope || static_cast<double>(limit - count) < slope) return std::nullopt;
      return ExactPixel{static_cast<double>(count) + 1 - std::log2(ln_z), slope};
    }
    if (change.exponent > 32) return std::nullopt;
    if (count >= limit) return change.exponent < -4 ? std::optional(ExactPixel{HUGE_VAL}) : std::nullopt;
    if (count % 64 == 0) progress.throw_if_cancelled();
    if ((count & (count - 1)) == 0) seen = iterator.z();
    change = z.times_power_of_two(1) * change + (scene.fractal.julia ? WideComplex() : pixel);
    iterator.step();
    const bool repeats = mpfr_equal_p(seen.re.get(), iterator.z().re.get()) != 0 &&
                         mpfr_equal_p(seen.im.get(), iterator.z().im.get()) != 0;
    if (repeats) return ExactPixel{HUGE_VAL};
  }
}

bool agrees(const Sample& sample, const ExactPixel& exact) {
  if (std::isinf(exact.value)) return !sample.escaped();
  return std::abs(sample.escape_value() - exact.value) <= 0.02 + exact.slope / 20;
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

}  // namespace

Verdict verify(const Scene& scene, const Framing& framing, std::uint64_t limit,
               std::span<const Sample> samples, int pixels, ThreadPool& pool, const Progress& progress) {
  const std::vector<std::size_t> candidates =
      scattered_indices(samples.size(), std::size_t{kTriesPerPixel} * std::max(pixels, 8));
  const auto width = static_cast<std::size_t>(framing.region.width);
  const glm::dvec2 corner = glm::dvec2(framing.region.x, framing.region.y) + 0.5 + framing.jitter;
  Verdict verdict;
  for (std::size_t next = 0; verdict.checked < pixels && next < candidates.size();) {
    progress.report("verifying", static_cast<double>(verdict.checked) / pixels);
    std::vector<std::optional<ExactPixel>> batch(
        std::min<std::size_t>(4 * pool.size(), candidates.size() - next));
    batch.resize(std::min<std::size_t>(batch.size(), std::max(pool.size(), pixels - verdict.checked)));
    pool.for_each(batch.size(), [&](std::size_t i) {
      const std::size_t row = candidates[next + i] / width;
      const glm::dvec2 position = corner + glm::dvec2(candidates[next + i] % width, row);
      batch[i] = iterate_exactly(scene, framing.picture, position, limit, progress);
    });
    for (const auto& exact : batch) {
      const Sample& sample = samples[candidates[next++]];
      if (!exact || verdict.checked == pixels) continue;
      ++verdict.checked;
      verdict.agreed += agrees(sample, *exact) ? 1 : 0;
    }
  }
  return verdict;
}

}  // namespace mandelscope
