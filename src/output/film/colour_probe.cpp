#include "output/film/colour_probe.hpp"

#include <algorithm>
#include <cmath>

#include "colour/paint/style.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope::output {
namespace {

constexpr int kEscapedProbes = 448;
constexpr int kProbes = 512;  // the others are interior

// The errors that a fade may have, in steps of 8-bit sRGB. The worst error finds a sharp edge of a palette,
// which a fade would double.
constexpr double kMostMeanError = 2;
constexpr double kMostError = 24;

}  // namespace

ColourProbe::ColourProbe(ThreadPool& pool) : painter_({kProbes, 1}, pool) {}

// Escape values are as common as in the picture. Each channel runs several times from small to large, and
// lingers near a half, as the means along an orbit do.
void ColourProbe::make_samples(const scene::Contrast& contrast, scene::ChannelSet channels) {
  constexpr int kProbesOfARun = kProbes - kEscapedProbes;
  constexpr float kOctavesEachWay = 6;
  constexpr std::size_t kLastQuantile = scene::Contrast::kQuantiles - 1;
  samples_.assign(kProbes, scene::Sample::make(scene::SampleKind::Interior));
  for (int index = 0; index < kEscapedProbes; ++index) {
    const double place = (index + 0.5) / kEscapedProbes * kLastQuantile;
    const auto below = static_cast<std::size_t>(place);
    // The highest values thin out.
    const double share = std::pow(place - std::floor(place), below + 1 == kLastQuantile ? 3 : 1);
    samples_[index] =
        colour::sample_with_value(std::lerp(contrast.quantiles[below], contrast.quantiles[below + 1], share));
  }
  planes_.resize(static_cast<std::size_t>(channels.planes()) * kProbes);
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    const float place = 2 * static_cast<float>(index % kProbesOfARun) / kProbesOfARun - 1;
    planes_[index] = 0.5F * std::exp2(kOctavesEachWay * place * place * place);
  }
}

std::vector<LinearRgb> ColourProbe::colours_in(const colour::Shading& shading, scene::ChannelSet channels) {
  std::vector<LinearRgb> colours(kProbes);
  painter_.clear();
  painter_.add(samples_, shading, {channels, planes_});
  painter_.read_linear(colours);
  return colours;
}

bool ColourProbe::fade_passes_for(const colour::Shading& wanted, const colour::Shading& first,
                                  const colour::Shading& last, double share, scene::ChannelSet channels) {
  make_samples(wanted.contrast, channels);
  const std::vector<LinearRgb> right = colours_in(wanted, channels);
  const std::vector<LinearRgb> from = colours_in(first, channels);
  const std::vector<LinearRgb> to = colours_in(last, channels);
  double squares = 0;
  for (int index = 0; index < kProbes; ++index) {
    for (const auto primary : {&LinearRgb::r, &LinearRgb::g, &LinearRgb::b}) {
      const double faded = std::lerp(from[index].*primary, to[index].*primary, share);
      const double error =
          255 * std::abs(colour::srgb_from_linear(faded) - colour::srgb_from_linear(right[index].*primary));
      if (error > kMostError) return false;
      squares += error * error;
    }
  }
  return squares <= kMostMeanError * kMostMeanError * 3 * kProbes;
}

}  // namespace mandelscope::output
