#include "colour/palettes/palette_tools.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope::colour {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// With as much of that chroma as a screen can show.
Rgba8 shown_colour(double lightness, double chroma, double hue) {
  for (;; chroma *= 0.95) {
    const Oklab wanted(lightness, chroma * std::cos(kTurn * hue), chroma * std::sin(kTurn * hue));
    const LinearRgb shown = from_oklab(wanted);
    if (glm::distance(to_oklab(shown), wanted) < 0.002) return to_srgb(shown);
  }
}

// Dark yellow is olive, so shadows lean towards red or teal as a painter's do.
double clear_hue(double hue, double lightness) {
  constexpr double kYellow = 0.29;
  const double from_yellow = hue - kYellow - std::round(hue - kYellow);
  const double least = 0.2 * std::clamp((0.86 - lightness) / 0.45, 0.0, 1.0);
  return kYellow + std::copysign(std::max(std::abs(from_yellow), least), from_yellow);
}

}  // namespace

scene::Palette random_palette(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(random()), -32);
  };
  // One family of hues leads up to the light, and a contrasting one back down.
  constexpr int kStops = 10;
  constexpr int kSide = kStops / 2;
  const double rising = between(0, 1);
  const double falling = rising + between(0.3, 0.7);
  const double drift = between(-0.2, 0.2);
  const double darkest = between(0.24, 0.38);
  const double chroma = between(0.11, 0.2);
  scene::Palette palette{"random"};
  for (int index = 0; index < kStops; ++index) {
    const double height = 1 - std::abs(index - kSide) / static_cast<double>(kSide);
    const double lightness = std::lerp(darkest, 0.97, height);
    const double hue = (index < kSide ? rising : falling) + drift * height;
    const double strength = index == kSide ? 0.12 : 0.55 + 0.45 * std::sin(height * std::numbers::pi);
    palette.stops.push_back({(index + between(0, 0.4)) / kStops,
                             shown_colour(lightness, chroma * strength, clear_hue(hue, lightness))});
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
