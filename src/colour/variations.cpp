#include "colour/variations.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope::colour {
namespace {

class LookMutator {
 public:
  LookMutator(double strength, std::uint32_t seed) : strength_(strength), random_(seed) {}

  // `hue` is from -1 to 1, and says how far all its hues turn.
  scene::Look varied(scene::Look look, double hue) {
    const std::complex<double> tint = std::polar(factor(1.4), hue * strength_ * std::numbers::pi);
    const double twist = change(1.2);
    const double density = factor(2.5);
    const double shift = change(0.5);
    // Layers may be made to fit each other, so all get the same change.
    for (scene::Layer& layer : look.layers) {
      std::vector<scene::ColourStop> stops = stops_of(layer.palette);
      for (scene::ColourStop& stop : stops) stop.colour = tinted(stop.colour, tint, twist);
      if (stops != stops_of(layer.palette)) layer.palette = {"variation", std::move(stops)};
      if (!layer.repeats) continue;
      layer.cycles *= density;
      layer.cycle_length /= density;
    }
    look.offset += shift - std::floor(look.offset + shift);
    scene::Lighting& lighting = look.lighting;
    lighting.light_degrees = std::fmod(lighting.light_degrees + change(70) + 360, 360);
    lighting.slope_lighting = std::min(lighting.slope_lighting * factor(1.5), 1.0);
    lighting.distance_shading = std::min(lighting.distance_shading * factor(1.5), 1.0);
    lighting.shadow_tint = tinted(lighting.shadow_tint, tint, twist);
    look.interior = tinted(look.interior, tint, twist);
    return look;
  }

  // A random change: at full strength, from -most to most.
  double change(double most) {
    return most * strength_ * (std::ldexp(static_cast<double>(random_()), -31) - 1);
  }

 private:
  double factor(double most) { return std::pow(most, change(1)); }

  // `tint` multiplies the chroma in Oklab's plane, and `twist` turns light colours against dark ones, in
  // radians.
  static Rgba8 tinted(Rgba8 colour, std::complex<double> tint, double twist) {
    const Oklab own = to_oklab(to_linear(colour));
    const std::complex<double> chroma =
        std::complex(own.y, own.z) * tint * std::polar(1.0, twist * (2 * own.x - 1));
    return to_srgb(from_oklab({own.x, chroma.real(), chroma.imag()}));
  }

  double strength_;
  std::mt19937 random_;
};

}  // namespace

std::vector<scene::Look> variations_of(const scene::Look& look, std::size_t count, double strength,
                                       std::uint32_t seed) {
  LookMutator mutator(strength, seed);
  std::vector<scene::Look> looks;
  // The variations' hues are spread evenly, so that no two come out alike.
  for (std::size_t index = 0; index < count; ++index) {
    const double place = 2 * static_cast<double>(index) + 1 + mutator.change(1);
    looks.push_back(mutator.varied(look, place / static_cast<double>(count) - 1));
  }
  return looks;
}

}  // namespace mandelscope::colour
