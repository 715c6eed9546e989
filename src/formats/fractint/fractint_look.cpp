#include "formats/fractint/fractint_look.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "formats/fractint/fractint_commands.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/shades.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// Squeezes the numbers from `first` to the iteration limit into one turn of the colours.
struct Squeeze {
  double first = 0;
  std::function<double(double number)> index;
};

// Each range has the next colour. A negative width before one makes it stripes of the next two.
Squeeze by_ranges(const Field& list) {
  struct Range {
    double start, end, stripe_width, index;
  };
  std::vector<Range> ranges;
  for (std::size_t at = 0; at < list.items.size(); ++at) {
    const double width = list.item(at).real() < 0 ? -list.item(at++).real() : 0;
    const double start = ranges.empty() ? 0 : ranges.back().end + 1;
    const double index = ranges.empty() ? 0 : ranges.back().index + (ranges.back().stripe_width > 0 ? 2 : 1);
    ranges.push_back({start, list.item(at).real(), width, index});
  }
  if (ranges.empty()) list.refuse("needs at least one number");
  return {0, [ranges](double number) {
            const Range& range = *std::find_if(ranges.begin(), ranges.end() - 1,
                                               [&](const Range& each) { return number <= each.end; });
            const double stripe =
                range.stripe_width > 0 ? std::floor((number - range.start) / range.stripe_width) : 0;
            return range.index + std::fmod(std::max(stripe, 0.0), 2);
          }};
}

// From 2 on the setting is the first count, and from -2 down that of a square root. No colour is skipped, so
// the curve starts as a straight line.
Squeeze by_logmap(const Field& logmap, double limit, double version) {
  const double setting = logmap.is("yes") || logmap.is("y") ? 1 : logmap.is("old") ? -1 : logmap.real();
  const double first = std::abs(setting) > 1 ? std::min(std::abs(setting), limit - 2) : 0;
  const auto curve = [setting](double x) { return setting < -1 ? std::sqrt(x) : std::log(x); };
  const double scale = (kFractintColours - (first > 0 ? 2 : 1)) / curve(limit - first);
  const double lead = first > 0 && (setting < 0 || version < 2002) ? 1 : 0;
  return {first, [=](double number) {
            const double x = number - first;
            if (x <= 1) return 1.0;
            return setting != -1 && x <= scale * curve(x) ? x + lead : std::floor(scale * curve(x)) + 1;
          }};
}

// Past the last colour Fractint goes on from colour 1.
Rgba8 colour_of_index(const std::vector<Rgba8>& colours, double index) {
  if (index < 1 || colours.size() == 1) return colours.front();
  return colours[1 + static_cast<std::size_t>(std::fmod(index - 1, static_cast<double>(colours.size() - 1)))];
}

// A logarithmic layer, whose palette has each colour where its numbers fall.
void squeeze_into(scene::Layer& layer, const Squeeze& squeeze, double limit,
                  const std::vector<Rgba8>& colours) {
  constexpr double kFinestShare = 128;
  const double last = limit - squeeze.first;
  layer.mapping = scene::Mapping::Log;
  layer.shift -= squeeze.first;
  layer.least = 1;
  layer.ceiling = std::log(last);
  layer.cycle_length = std::log(last) * 1.01;
  layer.offset = 0.005;
  std::vector<scene::ColourStop>& stops = layer.palette.stops;
  for (double x = 1; x <= last; x += std::ceil(x / kFinestShare)) {
    const Rgba8 colour = colour_of_index(colours, squeeze.index(squeeze.first + x));
    const double edge = x == 1 ? 0 : layer.offset + std::log(x - 0.5) / layer.cycle_length;
    if (!stops.empty() && stops.back().colour == colour) continue;
    if (!stops.empty()) stops.push_back({edge, stops.back().colour});
    stops.push_back({edge, colour});
  }
  stops.push_back({1 - layer.offset / 2, stops.back().colour});
}

double squeezed_limit(const FractintOrbit& orbit) {
  return std::max(4.0, static_cast<double>(orbit.limit));
}

// None where each number has a colour of its own.
std::optional<Squeeze> squeeze_of(const Fields& commands, const FractintOrbit& orbit) {
  if (orbit.count_is_index) return std::nullopt;
  if (commands.find("ranges") != nullptr) return by_ranges(commands.require("ranges").split_at("/"));
  if (!is_set(commands, "logmap")) return std::nullopt;
  return by_logmap(commands.require("logmap"), squeezed_limit(orbit), fractint_version(commands));
}

// For the whole part of scale * value + shift. The second layer, if any, is for 0.
std::vector<scene::Layer> layers_for(scene::Layer layer, const Fields& commands, const FractintOrbit& orbit,
                                     const std::vector<Rgba8>& colours, bool may_be_zero) {
  layer.whole = true;
  layer.softens = false;
  scene::Layer zero = layer;
  zero.palette = even_palette({colours.front()});
  zero.ceiling = 0.5;
  zero.clear_above_ceiling = true;
  if (const std::optional<Squeeze> squeeze = squeeze_of(commands, orbit)) {
    squeeze_into(layer, *squeeze, squeezed_limit(orbit), colours);
    may_be_zero = may_be_zero && fractint_version(commands) <= 1920;
  } else {
    layer.palette = even_palette({colours.begin() + (colours.size() > 1 ? 1 : 0), colours.end()});
    layer.steps = static_cast<int>(layer.palette.stops.size());
    layer.cycle_length = layer.steps;
    layer.shift -= 1;
    layer.least = 0;
  }
  return may_be_zero ? std::vector{layer, zero} : std::vector{layer};
}

// distest=METHOD/WIDTH draws what lies within so many hundredths of a pixel of the set. Its distance is twice
// ours.
scene::Layer boundary_layer(const Field& distest, Rgba8 interior, const std::vector<Rgba8>& colours) {
  const double method = distest.item(0).real();
  const double width = distest.items.size() > 1 ? std::abs(distest.item(1).real()) : 71;
  scene::Layer layer = banded_look(1).base();
  layer.source = scene::ColourSource::Distance;
  layer.palette = even_palette({method < 0 ? colour_of_index(colours, -method) : interior});
  layer.ceiling = width / 100 / 2 / kFractintRows;
  layer.clear_above_ceiling = true;
  return layer;
}

}  // namespace

scene::Look fractint_look(const Fields& commands, const FractintOrbit& orbit, const FractintShade& shade,
                          const std::vector<Rgba8>& colours) {
  scene::Look look = banded_look(1);
  scene::Layer count = look.base();
  if (shade.is_smooth) {
    count_passes(count, orbit.uncounted_passes);
  } else {
    count.shift = 0.5;
  }
  look.layers = layers_for(count, commands, orbit, colours, !shade.is_smooth);
  if (shade.outside) {
    count.palette = even_palette({colour_of_index(colours, *shade.outside)});
    look.layers = {count};
  }

  const std::optional<Squeeze> squeeze = squeeze_of(commands, orbit);
  const auto limit = static_cast<double>(orbit.limit);
  look.interior = colour_of_index(colours, shade.inside ? *shade.inside
                                           : squeeze ? std::min(squeeze->index(limit), kFractintColours - 1.0)
                                                     : limit);
  if (is_set(commands, "distest") && !is_set(commands, "potential"))
    look.layers.push_back(boundary_layer(commands.require("distest").split_at("/"), look.interior, colours));
  if (shade.inside_source) {
    scene::Layer layer = banded_look(1).base();
    layer.source = *shade.inside_source;
    const bool is_trap = layer.source == scene::ColourSource::InteriorTrap;
    if (is_trap) {
      layer.scale = 75;
      layer.orbit.trap = {.shape = scene::TrapShape::Point, .fade = 0};
    }
    if (layer.source == scene::ColourSource::InteriorAtomDomain) layer.shift = 1 - orbit.uncounted_passes;

    std::ranges::copy(layers_for(layer, commands, orbit, colours, is_trap), std::back_inserter(look.layers));
  }
  return look;
}

}  // namespace mandelscope::formats
