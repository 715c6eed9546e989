#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/pixel.hpp"

namespace mandelscope {

struct ColourStop {
  double position = 0;  // from 0 to 1
  Rgba8 colour;

  bool operator==(const ColourStop&) const = default;
};

// A ring of colours: after the last stop it blends back to the first.
struct Palette {
  std::string name;
  // In order of position. Where there are none, `name` is that of a built-in palette, or empty for the
  // default.
  std::vector<ColourStop> stops;

  bool operator==(const Palette&) const = default;
};

// The curve from escape values to places on the palette.
enum class Mapping { Linear, SquareRoot, Log, Histogram };

enum class ContrastMode {
  Automatic,  // the range follows the picture's statistics
  Locked,     // the range is Look::range
  Off,        // no range: the palette repeats every Look::cycle_length of the mapped escape value
};

// The escape values that the palette is stretched between.
struct ContrastRange {
  double low = 0;
  double high = 1;
  // Mapping::Log is straight below this share of the range, and logarithmic above. From 1e-6 to 1e6.
  double knee = 0.04;

  bool operator==(const ContrastRange&) const = default;
};

// How escape values become colours. A change here never needs another iteration.
struct Look {
  Palette palette;
  Mapping mapping = Mapping::Log;
  ContrastMode contrast = ContrastMode::Automatic;
  ContrastRange range;
  double cycles = 0.8;            // turns of the palette across the contrast range
  double cycle_length = 100;      // with contrast off
  double offset = 0;              // in turns
  double animation = 0;           // turns a second, in the window and in videos
  double distance_shading = 0.4;  // from 0 (none) to 1
  double slope_lighting = 0.6;    // from 0 (none) to 1
  double light_degrees = 135;     // where the light comes from, anticlockwise from the screen's x axis
  Rgba8 interior{6, 7, 12};

  bool operator==(const Look&) const = default;
};

}  // namespace mandelscope
