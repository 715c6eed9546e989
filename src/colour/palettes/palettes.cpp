#include "colour/palettes/palettes.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/error.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope::colour {
namespace {

// A monotone cubic through the stops: it has no corner for the eye to see as a band, and never overshoots.
class Gradient {
 public:
  explicit Gradient(std::vector<scene::ColourStop> stops) : stops_(std::move(stops)) {}

  LinearRgb at(double position) const {
    position -= std::floor(position);
    const auto next = std::partition_point(stops_.begin(), stops_.end(), [&](const scene::ColourStop& stop) {
      return stop.position <= position;
    });
    const auto index = static_cast<int>(next - stops_.begin());
    const Knot before = knot(index - 2);
    const Knot from = knot(index - 1);
    const Knot to = knot(index);
    const Knot after = knot(index + 1);
    const double width = to.position - from.position;
    const double t = width > 0 ? (position - from.position) / width : 0;
    const Oklab rise = to.colour - from.colour;
    const Oklab bulge =
        (tangent(before, from, to) * width - rise) * (1 - t) - (tangent(from, to, after) * width - rise) * t;
    return from_oklab(from.colour + rise * t + bulge * (t * (1 - t)));
  }

 private:
  struct Knot {
    double position;
    Oklab colour;
  };

  // Indexes outside the list go on round the ring.
  Knot knot(int index) const {
    const auto count = static_cast<int>(stops_.size());
    const int turns = (index + 2 * count) / count - 2;
    const scene::ColourStop& stop = stops_[index - turns * count];
    return {stop.position + turns, to_oklab(to_linear(stop.colour))};
  }

  // The harmonic mean of the slopes on either side, or level at a peak or a hard edge.
  static Oklab tangent(const Knot& before, const Knot& here, const Knot& after) {
    Oklab result(0);
    if (here.position <= before.position || after.position <= here.position) return result;
    const Oklab in = (here.colour - before.colour) / (here.position - before.position);
    const Oklab out = (after.colour - here.colour) / (after.position - here.position);
    for (int axis = 0; axis < 3; ++axis) {
      if (in[axis] * out[axis] > 0) result[axis] = 2 * in[axis] * out[axis] / (in[axis] + out[axis]);
    }
    return result;
  }

  std::vector<scene::ColourStop> stops_;
};

}  // namespace

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::optional<scene::Palette> find_palette(std::string_view name) {
  for (const scene::Palette& palette : built_in_palettes()) {
    if (same_but_for_case(palette.name, name)) return palette;
  }
  return std::nullopt;
}

std::vector<scene::ColourStop> stops_of(const scene::Palette& palette) {
  if (!palette.stops.empty()) return palette.stops;
  if (palette.name.empty()) return built_in_palettes().front().stops;
  if (const std::optional<scene::Palette> found = find_palette(palette.name)) return found->stops;
  std::string names;
  for (const scene::Palette& known : built_in_palettes()) names += (names.empty() ? "" : ", ") + known.name;
  throw InputError("there is no palette named '" + palette.name + "'; the built-in ones are " + names);
}

std::vector<LinearRgb> sample_palette(const scene::Palette& palette, int count) {
  const Gradient gradient(stops_of(palette));
  std::vector<LinearRgb> colours(count);
  for (int step = 0; step < count; ++step) colours[step] = gradient.at(static_cast<double>(step) / count);
  return colours;
}

Rgba8 colour_at(const scene::Palette& palette, double position) {
  return to_srgb(Gradient(stops_of(palette)).at(position));
}

}  // namespace mandelscope::colour
