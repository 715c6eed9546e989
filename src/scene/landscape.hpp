#pragma once

#include <span>
#include <string_view>

#include "base/pixel.hpp"

namespace mandelscope::scene {

// What a landscape's heights are made from.
enum class HeightSource { Distance, EscapeValue };

// The set is the crest of the mountains, the water in the canyons, or the top of the plateau.
enum class Landform { Mountains, Canyons, Plateau };

// The terrain and weather of a tilted view. A flat view ignores them.
struct Landscape {
  static constexpr double kMaxHeight = 4;
  static constexpr double kLeastSunElevation = 2;
  static constexpr double kMaxHaze = 4;

  HeightSource source = HeightSource::EscapeValue;
  Landform shape = Landform::Mountains;
  double height = 1;  // a factor
  // Where the sun stands, anticlockwise from the screen's x axis: at 90 it is straight ahead.
  double sun_degrees = 150;
  double sun_elevation = 20;  // in degrees, up to 90
  double haze = 1;            // a factor
  double clouds = 0.5;        // from 0 (none) to 1
  Rgba8 sky{52, 104, 178};    // overhead
  Rgba8 horizon{244, 212, 178};

  bool operator==(const Landscape&) const = default;
};

// The names as files and flags spell them, in the order of their enums.
std::span<const std::string_view> height_source_names();
std::span<const std::string_view> landform_names();

}  // namespace mandelscope::scene
