#include "render/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "render/sample_pattern.hpp"

namespace mandelscope::render {
namespace {

constexpr int kBlockSide = Framing::kAlignment;

int greatest_difference(Rgba8 a, Rgba8 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

}  // namespace

Task Round::applied_to(Task task) const {
  task.framing.jitter = jitter;
  task.framing.scatter = scatter;
  return task;
}

std::size_t Round::samples(Size size) const {
  std::size_t count = parts.empty() ? size.area() : 0;
  for (const Region& part : parts) count += part.size().area();
  return count;
}

Sampler::Sampler(int samples, Region region, ThreadPool& pool)
    : region_(region),
      pool_(pool),
      pattern_(sample_pattern(samples)),
      blocks_{divide_rounding_up(region.width, kBlockSide), divide_rounding_up(region.height, kBlockSide)} {}

// Shading looks into the next block. Whether that one gets more samples depends on the block beyond.
int Sampler::margin_for(int samples) {
  return samples == scene::kAutomaticSamples ? 2 * kBlockSide : kBlockSide;
}

int Sampler::most_rounds() const {
  return pattern_.empty() ? scene::kMostAutomaticSamples : static_cast<int>(pattern_.size());
}

std::optional<Round> Sampler::next(Canvas& canvas) {
  if (rounds_ == most_rounds()) return std::nullopt;
  if (!pattern_.empty()) return Round{.jitter = pattern_[rounds_++]};
  if (rounds_ == scene::kLeastAutomaticSamples / 2) halfway_ = read(canvas);
  if (rounds_ == scene::kLeastAutomaticSamples) measure_needs(canvas);
  // Scattered samples divide a pixel evenly whenever their number is a power of two.
  if (rounds_ >= scene::kLeastAutomaticSamples && std::has_single_bit(static_cast<unsigned>(rounds_))) {
    gather_parts();
    if (parts_.empty()) return std::nullopt;
  }
  return Round{.scatter = scatter_of(rounds_++), .parts = parts_};
}

std::vector<Rgba8> Sampler::read(Canvas& canvas) const {
  std::vector<Rgba8> pixels(region_.size().area());
  canvas.read(pixels, region_.x, region_.y);
  return pixels;
}

// A mean differs from that of its first half by about its own error, whose square falls with the samples.
void Sampler::measure_needs(Canvas& canvas) {
  constexpr float kUnseenError = 1.25F;  // in steps of 8-bit sRGB
  constexpr float kSamplesPerSquare =
      scene::kLeastAutomaticSamples / (kUnseenError * kUnseenError * kBlockSide * kBlockSide);
  const std::vector<Rgba8> pixels = read(canvas);
  needs_.assign(blocks_.area(), 0);
  pool_.for_each(blocks_.height, [&](std::size_t row) {
    const std::size_t end = std::min<std::size_t>((row + 1) * kBlockSide, region_.height);
    for (std::size_t y = row * kBlockSide; y < end; ++y) {
      for (int x = 0; x < region_.width; ++x) {
        const int error = greatest_difference(pixels[y * region_.width + x], halfway_[y * region_.width + x]);
        needs_[row * blocks_.width + x / kBlockSide] += static_cast<float>(error * error) * kSamplesPerSquare;
      }
    }
  });
  halfway_ = std::vector<Rgba8>();
}

// The blocks that need more samples, joined into runs.
void Sampler::gather_parts() {
  parts_.clear();
  for (int row = 0; row < blocks_.height; ++row) {
    for (int column = 0; column < blocks_.width; ++column) {
      if (needs_[static_cast<std::size_t>(row) * blocks_.width + column] <= static_cast<float>(rounds_))
        continue;
      const int x = column * kBlockSide;
      const int y = row * kBlockSide;
      append_to_runs(
          parts_, {x, y, std::min(kBlockSide, region_.width - x), std::min(kBlockSide, region_.height - y)});
    }
  }
}

}  // namespace mandelscope::render
