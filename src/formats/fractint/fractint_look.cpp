#include "formats/fractint/fractint_look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "formats/palettes/colours.hpp"
#include "formats/recipe.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

constexpr int kIndexes = 256;

// The texts are lines of a typed formula, in which orbit_n is the number, orbit_pass counts the passes so
// far, and orbit_z is what z was a pass ago.
struct FractintMode {
  std::string_view name;
  std::string_view value;
  std::string_view watching;                  // after each pass that does not end the orbit
  std::optional<scene::ColourSource> source;  // that gives it at any depth
};

constexpr std::string_view kWatchingNearest =
    "if (|z| < orbit_least)\norbit_least = |z|, orbit_when = orbit_pass + 1\nendif";
constexpr std::string_view kWatchingNear = "if (|z| < orbit_reach)\norbit_near = |z|\nendif";
constexpr std::string_view kNearValue = "orbit_n = orbit_near * 256 / orbit_reach";

constexpr auto kInsideModes = std::to_array<FractintMode>({
    {"maxiter", "orbit_n = real(maxit)"},
    {"zmag", "orbit_n = |orbit_z| * floor(real(maxit) / 2) + 1"},
    {"atan", "orbit_n = abs(imag(log(orbit_z))) * orbit_half_turn / pi"},
    {"bof60", "orbit_n = 75 * sqrt(orbit_least)", kWatchingNearest, scene::ColourSource::InteriorTrap},
    {"bof61", "orbit_n = orbit_when", kWatchingNearest, scene::ColourSource::InteriorAtomDomain},
    {"fmod", kNearValue, kWatchingNear},
    {"epsiloncross", "orbit_n = real(maxit)",
     "if (orbit_cross == 0)\norbit_cross = 2 * (abs(real(z)) < orbit_reach)\n"
     "orbit_cross = orbit_cross + 6 * (orbit_cross == 0 && abs(imag(z)) < orbit_reach)\nendif"},
    {"period", "", "", scene::ColourSource::InteriorPeriod},
});

constexpr auto kOutsideModes = std::to_array<FractintMode>({
    {"real", "orbit_n = orbit_n + trunc(real(z)) + 7"},
    {"imag", "orbit_n = orbit_n + trunc(imag(z)) + 7"},
    {"mult", "if (imag(z) != 0)\norbit_n = orbit_n * real(z) / imag(z)\nendif"},
    {"summ", "orbit_n = orbit_n + trunc(real(z) + imag(z))"},
    {"atan", "orbit_n = abs(imag(log(z))) * orbit_half_turn / pi"},
    {"tdis", "orbit_n = orbit_length", "orbit_length = orbit_length + cabs(z - orbit_z)"},
    {"fmod", kNearValue, kWatchingNear},
});

template <typename Modes>
const FractintMode* mode_named(const Modes& modes, const Field& given) {
  const auto found =
      std::ranges::find_if(modes, [&](const FractintMode& mode) { return given.is(mode.name); });
  return found == modes.end() ? nullptr : &*found;
}

bool is_index(const Field& mode) {
  return consists_of(mode.value, kDigits);
}

bool is_set(const Fields& commands, std::string_view key) {
  const Field field = commands.get(key, "no");
  return !field.is("no") && !field.is("n") && !field.is("0") && !field.value.starts_with("0/");
}

// The version that wrote it, such as 2004 for 20.04. One that is not given is the newest.
double version_of(const Fields& commands) {
  const Field reset = commands.get("reset", "");
  return consists_of(reset.value, kDigits) && reset.real() > 0 ? reset.real() : 2004;
}

// How many colours the modes by angle spread over half a turn.
double half_turn_of(const Fields& commands) {
  return version_of(commands) > 2002 ? kIndexes : 180;
}

int sectors_of(const Fields& commands) {
  return commands.require("decomp").split_at("/").item(0).whole(0, kIndexes);
}

// What becomes of the count of an orbit that has escaped. Empty if it stays.
std::string outside_lines(const Fields& commands, const FractintOrbit& orbit, bool is_one_colour) {
  const Field outside = commands.get("outside", "iter");
  if (is_set(commands, "potential")) {
    const std::complex<double> given = complex_in(commands.require("potential").split_at("/"));
    return fmt::format(
        "orbit_n = ({}) - 1 - ({}) * sqrt(log(|z|) * 0.5^(orbit_n + 2))\n"
        "orbit_n = 1 + (orbit_n > 1) * (orbit_n - 1)\n",
        given.real(), given.imag());
  }
  if (is_one_colour) return fmt::format("orbit_n = {}\n", outside.whole(0, kIndexes - 1));
  std::string lines;
  if (const FractintMode* mode = mode_named(kOutsideModes, outside)) {
    lines = fmt::format("{}\n", mode->value);
    if (mode->name != "fmod")
      lines += fmt::format("if ((orbit_n >= 1 && orbit_n < maxit + 1) == 0)\norbit_n = {:d}\nendif\n",
                           version_of(commands) >= 1961);
  }
  if (is_set(commands, "decomp")) {
    const int sectors = sectors_of(commands);
    lines =
        fmt::format("orbit_n = imag(log(z)) / (2 * pi), orbit_n = (orbit_n - floor(orbit_n)) * {} + {:d}\n",
                    sectors, sectors < kIndexes);
  } else if (const Field biomorph = commands.get("biomorph", "-1"); biomorph.real() >= 0) {
    lines += fmt::format("if ((|real(z)| < {0}) || (|imag(z)| < {0}))\norbit_n = {1}\nendif\n", orbit.bailout,
                         biomorph.real());
  }
  return lines;
}

void add_to_recipe(const Fields& commands, const FractintMode* inside, FractintOrbit& orbit) {
  const Field outside = commands.get("outside", "iter");
  const std::string escaped = outside_lines(commands, orbit, inside != nullptr && is_index(outside));
  if (inside == nullptr && escaped.empty() && orbit.count == "passes") return;
  Recipe& recipe = *orbit.recipe;
  std::string watching;
  for (const FractintMode* mode : {inside, mode_named(kOutsideModes, outside)}) {
    if (mode != nullptr && !contains(watching, mode->watching)) watching.append(mode->watching) += '\n';
  }
  // The count's last line is its value.
  const std::size_t last_line = orbit.count.rfind('\n') + 1;
  const bool stays_smooth = escaped.empty() && orbit.count == "passes";
  recipe.colouring =
      stays_smooth ? "orbit_n = smooth\n"
                   : fmt::format("{}orbit_n = {}\n{}orbit_n = floor(orbit_n)\n",
                                 orbit.count.substr(0, last_line), orbit.count.substr(last_line), escaped);
  if (inside != nullptr)
    recipe.colouring += fmt::format("if (inside)\n{}, orbit_n = floor(orbit_n)\nendif\n", inside->value);
  if (contains(watching, "orbit_cross"))
    recipe.colouring += "if (orbit_cross)\norbit_n = orbit_cross\nendif\n";
  recipe.colouring += "orbit_n";

  if (!watching.empty())
    watching = fmt::format("if (orbit_pass)\n{}endif\norbit_pass = orbit_pass + 1\n", watching);
  if (contains(watching + recipe.colouring, "orbit_z")) watching += "orbit_z = z\n";
  recipe.loop.insert(0, watching);
  const std::pair<std::string_view, double> constants[] = {
      {"orbit_least", 100000},
      {"orbit_reach", std::abs(commands.get("proximity", "0.01").real())},
      {"orbit_half_turn", half_turn_of(commands)}};
  for (const auto& [name, value] : constants) {
    if (contains(watching + recipe.colouring, name)) recipe.start += fmt::format("\n{} = {}", name, value);
  }
  orbit.is_changed = true;
}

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
  const double scale = (kIndexes - (first > 0 ? 2 : 1)) / curve(limit - first);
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

// For the whole part of scale * value + shift.
std::vector<scene::Layer> layers_for(scene::Layer layer, const Fields& commands,
                                     const std::vector<Rgba8>& colours, bool may_be_zero) {
  const double limit = std::max(4.0, static_cast<double>(commands.get("maxiter", "150").iterations()));
  layer.whole = true;
  layer.softens = false;
  if (commands.find("ranges") != nullptr) {
    squeeze_into(layer, by_ranges(commands.require("ranges").split_at("/")), limit, colours);
    return {layer};
  }
  if (is_set(commands, "logmap")) {
    squeeze_into(layer, by_logmap(commands.require("logmap"), limit, version_of(commands)), limit, colours);
    return {layer};
  }
  scene::Layer zero = layer;
  zero.palette = even_palette({colours.front()});
  zero.ceiling = 0.5;
  zero.clear_above_ceiling = true;
  layer.palette = even_palette({colours.begin() + (colours.size() > 1 ? 1 : 0), colours.end()});
  layer.steps = static_cast<int>(layer.palette.stops.size());
  layer.cycle_length = layer.steps;
  layer.shift -= 1;
  layer.least = 0;
  return may_be_zero ? std::vector{layer, zero} : std::vector{layer};
}

// Fractint's colour for each final angle, in turns. Empty unless it colours by that.
std::function<double(double turns)> index_by_angle(const Fields& commands) {
  if (is_set(commands, "decomp")) {
    const int sectors = sectors_of(commands);
    return [sectors](double turns) { return std::floor(turns * sectors) + (sectors < kIndexes ? 1 : 0); };
  }
  if (!commands.get("outside", "iter").is("atan")) return {};
  return [half = half_turn_of(commands)](double turns) { return 2 * half * std::min(turns, 1 - turns); };
}

scene::Layer angle_layer(const std::function<double(double turns)>& index,
                         const std::vector<Rgba8>& colours) {
  scene::Layer layer = banded_look(1).base();
  layer.source = scene::ColourSource::Angle;
  layer.steps = 2 * kIndexes;
  std::vector<Rgba8> ring(layer.steps);
  for (int step = 0; step < layer.steps; ++step)
    ring[step] = colour_of_index(colours, index((step + 0.5) / layer.steps));
  layer.palette = even_palette(ring);
  return layer;
}

// distest=METHOD/WIDTH draws what lies within so many hundredths of a pixel of the set. Its distance is twice
// ours, and we take its picture to have 480 rows.
scene::Layer boundary_layer(const Field& distest, Rgba8 interior, const std::vector<Rgba8>& colours) {
  const double method = distest.item(0).real();
  const double width = distest.items.size() > 1 ? std::abs(distest.item(1).real()) : 71;
  scene::Layer layer = banded_look(1).base();
  layer.source = scene::ColourSource::Distance;
  layer.palette = even_palette({method < 0 ? colour_of_index(colours, -method) : interior});
  layer.ceiling = width / 100 / 2 / 480;
  layer.clear_above_ceiling = true;
  return layer;
}

}  // namespace

std::vector<std::string> add_fractint_modes(const Fields& commands, FractintOrbit& orbit) {
  const Field inside = commands.get("inside", "1");
  const Field outside = commands.get("outside", "iter");
  const FractintMode* mode = mode_named(kInsideModes, inside);
  const bool is_deep = !orbit.recipe;
  if (mode != nullptr && (is_deep ? !mode->source && mode->name != "maxiter" : mode->value.empty()))
    mode = nullptr;
  if (!is_deep) add_to_recipe(commands, mode, orbit);

  std::vector<std::string> notes;
  const auto note = [&](bool is_lost, std::string_view key, std::string_view what) {
    if (is_lost)
      notes.push_back(fmt::format("{} ({}={}) was left out.", what, key,
                                  trimmed(excerpt(commands.get(key, "").value), "'")));
  };
  note(mode == nullptr && !is_index(inside), "inside", "The colouring of the inside");
  const bool has_outside = is_deep ? outside.is("atan") : mode_named(kOutsideModes, outside) != nullptr;
  note(!has_outside && !is_index(outside) && !outside.is("iter"), "outside", "The colouring of the outside");
  if (is_deep && index_by_angle(commands))
    notes.emplace_back("The final angle is taken further out than in Fractint, so its cells are smaller.");
  note(is_deep && is_set(commands, "potential"), "potential", "The colouring by potential");
  note(is_deep && commands.get("biomorph", "-1").real() >= 0, "biomorph", "The colouring of biomorphs");
  note(is_deep && orbit.bailout < kLeastDeepBailout, "bailout", "The small escape radius");
  note(is_deep && !commands.get("bailoutest", "mod").is("mod"), "bailoutest", "The shape of the escape test");
  note(is_set(commands, "distest") && commands.require("distest").split_at("/").item(0).real() > 1, "distest",
       "The colouring by distance");
  note(is_set(commands, "finattract"), "finattract", "The colouring of the basins inside");
  note(!commands.get("symmetry", "none").is("none"), "symmetry", "The copying of one half to the other");
  return notes;
}

scene::Look fractint_look(const Fields& commands, const FractintOrbit& orbit,
                          const std::vector<Rgba8>& colours) {
  scene::Look look = banded_look(1);
  scene::Layer count = look.base();
  count.shift =
      shift_to_count(orbit.fractal, std::max(orbit.bailout, kLeastDeepBailout)) - orbit.skipped_steps;
  const bool has_modes = orbit.recipe && !orbit.recipe->colouring.empty();
  look.layers = layers_for(count, commands, colours, has_modes);
  if (const Field outside = commands.get("outside", "iter"); is_index(outside) && !has_modes) {
    count.palette = even_palette({colour_of_index(colours, outside.real())});
    look.layers = {count};
  } else if (const auto index = index_by_angle(commands); index && !orbit.recipe) {
    look.layers = {angle_layer(index, colours)};
  }

  const Field inside = commands.get("inside", "1");
  const FractintMode* mode = mode_named(kInsideModes, inside);
  if (is_index(inside)) look.interior = colour_of_index(colours, inside.real());
  if (inside.is("maxiter")) {
    const bool is_squeezed = look.base().mapping == scene::Mapping::Log;
    look.interior = is_squeezed ? look.base().palette.stops.back().colour
                                : colour_of_index(colours, commands.get("maxiter", "150").real());
  }
  if (is_set(commands, "distest"))
    look.layers.push_back(boundary_layer(commands.require("distest").split_at("/"), look.interior, colours));
  if (mode != nullptr && mode->source && !orbit.recipe) {
    scene::Layer layer = banded_look(1).base();
    layer.source = *mode->source;
    if (layer.source == scene::ColourSource::InteriorTrap) {
      layer.scale = 75;
      layer.orbit.trap = {.shape = scene::TrapShape::Point, .fade = 0};
    }
    std::ranges::copy(layers_for(layer, commands, colours, true), std::back_inserter(look.layers));
  }
  return look;
}

}  // namespace mandelscope::formats
