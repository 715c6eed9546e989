#include "colour/palettes/palette_tools.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <random>

#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope::colour {
namespace {

// A run of hues from shadow to light, in degrees of Oklab. As a painter's do, they turn as they brighten, and
// none passes through dark yellow, which is olive.
struct HueRun {
  double dark = 0;
  double light = 0;
};

// Navy to cyan, deep blue to mint, teal to lime, indigo to sky, and violet to pink.
constexpr std::array<HueRun, 5> kCoolRuns{{{275, 195}, {255, 160}, {225, 130}, {300, 225}, {275, 345}}};
// Wine to gold, plum to peach, rust to yellow, and purple to coral.
constexpr std::array<HueRun, 4> kWarmRuns{{{-15, 100}, {-50, 80}, {5, 105}, {-65, 50}}};

// That colour, with as much of that chroma as a screen can show.
Rgba8 shown_colour(double lightness, double chroma, double degrees) {
  const double hue = glm::radians(degrees);
  for (;; chroma *= 0.95) {
    const Oklab wanted(lightness, chroma * std::cos(hue), chroma * std::sin(hue));
    const LinearRgb shown = from_oklab(wanted);
    if (glm::distance(to_oklab(shown), wanted) < 0.002) return to_srgb(shown);
  }
}

}  // namespace

scene::Palette random_palette(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(random()), -32);
  };
  const auto one_of = [&](const auto& runs) {
    const HueRun run = runs[random() % runs.size()];
    const double turn = between(-10, 10);
    return HueRun{run.dark + turn, run.light + turn / 2};
  };
  // One run leads up to the light, and a contrasting one back down. The first colours most of a picture's
  // ground.
  constexpr int kStops = 10;
  constexpr int kLightest = 4;
  std::array runs{one_of(kCoolRuns), one_of(kWarmRuns)};
  if (between(0, 1) < 0.3) std::swap(runs[0], runs[1]);
  const double darkest = between(0.2, 0.28);
  const double chroma = between(0.13, 0.19);
  scene::Palette palette{"random"};
  for (int index = 0; index < kStops; ++index) {
    const bool rises = index < kLightest;
    const double height =
        rises ? std::pow(1.0 * index / kLightest, 1.2) : 1.0 * (kStops - index) / (kStops - kLightest);
    const HueRun& run = runs[rises ? 0 : 1];
    const double strength = index == kLightest ? 0.15 : 0.5 + 0.5 * std::sin(height * std::numbers::pi);
    palette.stops.push_back(
        {(index + between(0, 0.3)) / kStops, shown_colour(std::lerp(darkest, 0.97, height), chroma * strength,
                                                          std::lerp(run.dark, run.light, height))});
  }
  return palette;
}

// It starts from one stop, and adds the one that the gradient so far misses by most.
std::vector<scene::ColourStop> thinned_stops(const scene::Palette& palette, std::size_t most) {
  constexpr int kProbes = 1024;
  constexpr double kUnseen = 0.01;  // in Oklab
  const std::vector<scene::ColourStop> all = stops_of(palette);
  const std::vector<LinearRgb> wanted = sample_palette(palette, kProbes);
  std::vector<std::size_t> kept{0};
  scene::Palette thin{.stops = {all.front()}};
  while (kept.size() < std::min(most, all.size())) {
    const std::vector<LinearRgb> shown = sample_palette(thin, kProbes);
    std::pair<double, std::size_t> worst{0, 0};
    for (std::size_t index = 0; index < all.size(); ++index) {
      const auto probe = static_cast<std::size_t>(std::lround(all[index].position * kProbes)) % kProbes;
      if (std::ranges::binary_search(kept, index)) continue;
      worst = std::max(worst, {glm::distance(to_oklab(shown[probe]), to_oklab(wanted[probe])), index});
    }
    if (worst.first < kUnseen && kept.size() >= 2) break;
    if (worst.first == 0) worst.second = all.size() / 2;
    const auto place = std::ranges::lower_bound(kept, worst.second);
    thin.stops.insert(thin.stops.begin() + (place - kept.begin()), all[worst.second]);
    kept.insert(place, worst.second);
  }
  return thin.stops;
}

}  // namespace mandelscope::colour
