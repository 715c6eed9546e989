#include "landscape/ladder.hpp"

#include <algorithm>
#include <array>

#include "landscape/scenery.hpp"
#include "scene/sample_count.hpp"

namespace mandelscope::landscape {
namespace {

constexpr double kRoughDensity = 0.75;  // texels to a pixel's side, in a view that moves
// The rungs that a device starts on.
constexpr std::size_t kFirstGpuRung = 3;
constexpr std::size_t kFirstCpuRung = 6;
// What each rung divides the picture's sides by. A rung costs about half as much as the one before it: the
// first has two rays to a pixel.
constexpr std::array kDivisors{1.0, 1.0, 1.4, 2.0, 2.8, 4.0, 5.6, 8.0, 11.0, 16.0};

}  // namespace

Quality final_quality(const render::Rendition::Request& request) {
  constexpr int kAutomaticRays = 6;
  // Texels that are finer than the rays can average would only shimmer, which shows most in a film.
  const double density_of_a_ray = request.purpose == render::Rendition::Purpose::Frame ? 0.45 : 0.6;
  constexpr double kLeastDensity = 0.9;
  constexpr double kMostDensity = 3;
  const int rays = request.samples == scene::kAutomaticSamples ? kAutomaticRays : request.samples;
  // A view that is almost flat needs few tiles, and must be as sharp as the flat one that a tour has just
  // shown.
  constexpr double kFlatSharpening = 1.8;
  const double sharpening = std::lerp(kFlatSharpening, 1.0, strength_of(request.scene.view));
  return {1, rays,
          std::min(sharpening * std::max(density_of_a_ray * std::sqrt(rays), kLeastDensity), kMostDensity)};
}

QualityLadder::QualityLadder(bool is_gpu) : is_gpu_(is_gpu), rung_(is_gpu ? kFirstGpuRung : kFirstCpuRung) {}

Quality QualityLadder::quality() const {
  return rung_ == 0 ? Quality{1, 2, 1} : Quality{kDivisors.at(rung_), 1, kRoughDensity};
}

// The seconds that a picture may take at a rung. A GPU that cannot give a sharp picture for every frame gives
// one for every other. The rest of a frame is for showing it, and for slices that overrun.
double QualityLadder::budget_at(std::size_t rung) const {
  constexpr double kCpuSeconds = 0.08;
  constexpr double kOneFrameSeconds = 0.008;
  constexpr double kTwoFramesSeconds = 0.025;
  if (!is_gpu_) return kCpuSeconds;
  return kDivisors.at(rung) < 2 ? kOneFrameSeconds : kTwoFramesSeconds;
}

double QualityLadder::budget_seconds() const {
  return budget_at(rung_);
}

void QualityLadder::learn(double drawing_seconds) {
  constexpr double kCostOfARung = 2;
  // Without some slack, the sharpness would flicker between two rungs.
  constexpr double kSlack = 1.1;
  // The share of a budget that drawing may take. The rest is for new tiles, and even a GPU's shortest slice
  // of those is much of its budget.
  const double share = is_gpu_ ? 0.6 : 0.7;
  // The time is a running mean. One slow picture may have been held up by something else, so it counts for
  // little.
  constexpr double kWeightOfLatest = 0.4;
  constexpr double kMostRise = 3;
  drawing_seconds_ =
      drawing_seconds_ == 0
          ? drawing_seconds
          : std::lerp(drawing_seconds_, std::min(drawing_seconds, kMostRise * drawing_seconds_),
                      kWeightOfLatest);
  if (rung_ + 1 < kDivisors.size() && drawing_seconds_ > share * budget_at(rung_)) {
    ++rung_;
    drawing_seconds_ /= kCostOfARung;
  } else if (rung_ > 0 && kSlack * kCostOfARung * drawing_seconds_ < share * budget_at(rung_ - 1)) {
    --rung_;
    drawing_seconds_ *= kCostOfARung;
  }
}

std::optional<Quality> QualityLadder::sharper_than(Quality quality, Quality last) {
  if (quality.divisor >= 4) return Quality{2, 1, kRoughDensity};
  if (quality.divisor > 1 && last.rays > 2) return Quality{1, 1, kRoughDensity};
  return std::nullopt;
}

}  // namespace mandelscope::landscape
