#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/pixel.hpp"

namespace mandelscope::scene {

// Draws where orbits go instead of where they start. The scene's iteration limit is that of the longest
// orbits.
struct Buddhabrot {
  static constexpr double kMaxZoom = 1e4;
  static constexpr std::uint64_t kAutomaticLimit = 5000;
  static constexpr std::uint64_t kMaxLimit = 1'000'000;
  static constexpr double kLeastNoise = 0.001;
  static constexpr double kMostNoise = 0.5;
  static constexpr double kLeastGamma = 0.25;
  static constexpr double kMostGamma = 4;

  static constexpr double kMostSmoothing = 2;

  enum class Orbits { Escaping, Bounded };
  enum class Colouring {
    Nebula,   // a colour for each of three limits
    Density,  // the three colours go from the faint parts to the bright ones
  };

  Orbits orbits = Orbits::Escaping;
  Colouring colouring = Colouring::Nebula;
  // The iteration limits of the short and the middling orbits. Without them, they follow the scene's limit.
  std::optional<std::array<std::uint64_t, 2>> limits;
  // The colours of the short, the middling and the long orbits. Their light adds up.
  std::array<Rgba8, 3> colours{{{0, 112, 235}, {255, 200, 110}, {255, 72, 24}}};
  double gamma = 1;      // a factor on the tone curve's exponent: above 1, the faint parts are darker
  double smoothing = 1;  // from 0 up: how much of the noise is smoothed away
  // Counting ends at this relative standard error of a pixel. None leaves it to the samples per pixel.
  std::optional<double> noise;

  bool operator==(const Buddhabrot&) const = default;
};

// The names as files and flags spell them, in the order of their enums.
inline constexpr std::array<std::string_view, 2> kOrbitsNames{"escaping", "bounded"};
inline constexpr std::array<std::string_view, 2> kColouringNames{"nebula", "density"};

}  // namespace mandelscope::scene
