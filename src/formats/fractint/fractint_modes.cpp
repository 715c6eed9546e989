#include "formats/fractint/fractint_modes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "formats/fractint/fractint_commands.hpp"
#include "formats/fractint/fractint_plane.hpp"
#include "formats/shades.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// The texts are statements of a typed formula. The shade starts as the count, orbit_pass counts the passes so
// far, and orbit_z is what z was a pass ago.
struct FractintMode {
  std::string_view name;
  std::string_view number;  // as old files spell it
  std::string_view shade;
  std::string_view watching;                  // after each pass that does not end the orbit
  std::optional<scene::ColourSource> source;  // in place of both
};

constexpr std::string_view kWatchingNear = "if (|z| < orbit_reach)\norbit_near = |z|\nendif";
constexpr std::string_view kNearShade = "shade = orbit_near * 256 / orbit_reach";

constexpr auto kInsideModes = std::to_array<FractintMode>({
    {"maxiter", "-1"},
    {"zmag", "-59", "shade = |orbit_z| * floor(real(maxit) / 2) + 1"},
    {"bof60", "-60", "", "", scene::ColourSource::InteriorTrap},
    {"bof61", "-61", "", "", scene::ColourSource::InteriorAtomDomain},
    {"epsiloncross", "-100", "shade = real(maxit)",
     "if (orbit_cross == 0)\norbit_cross = 2 * (abs(real(z)) < orbit_reach)\n"
     "orbit_cross = orbit_cross + 6 * (orbit_cross == 0 && abs(imag(z)) < orbit_reach)\nendif"},
    {"startrail", "-101"},
    {"period", "-102", "", "", scene::ColourSource::InteriorPeriod},
    {"fmod", "-103", kNearShade, kWatchingNear},
    {"atan", "-104", "shade = abs(imag(log(orbit_z))) * orbit_half_turn / pi"},
});

constexpr auto kOutsideModes = std::to_array<FractintMode>({
    {"real", "-2", "shade = shade + trunc(real(z)) + 7"},
    {"imag", "-3", "shade = shade + trunc(imag(z)) + 7"},
    {"mult", "-4", "if (imag(z) != 0)\nshade = shade * real(z) / imag(z)\nendif"},
    {"summ", "-5", "shade = shade + trunc(real(z) + imag(z))"},
    {"atan", "-6", "shade = abs(imag(log(z))) * orbit_half_turn / pi"},
    {"fmod", "-7", kNearShade, kWatchingNear},
    {"tdis", "-8", "shade = orbit_length", "orbit_length = orbit_length + cabs(z - orbit_z)"},
});

// It ends every orbit after 15 counted passes, at the first whose z has the slope of the first one's.
// Fractint holds the parts of z at the largest float, and this stays a little below so that floats can draw
// it.
constexpr std::string_view kStarTrail = R"(
  orbit_pass = orbit_pass + 1, orbit_x = real(z), orbit_y = imag(z)
  if (abs(orbit_x) > 1e36)
    orbit_x = 1e36 * (1 - 2 * (orbit_x < 0))
  endif
  if (abs(orbit_y) > 1e36)
    orbit_y = 1e36 * (1 - 2 * (orbit_y < 0))
  endif
  z = orbit_x + flip(orbit_y), orbit_slope = orbit_y / (orbit_x + 1e-6)
  if (orbit_pass == 1)
    orbit_first = orbit_slope
  endif
  orbit_found = orbit_pass > 1 && abs(orbit_slope * (orbit_pass < 16) - orbit_first) < 0.05
  orbit_pass < 16 && orbit_found == 0)";

template <typename Modes>
const FractintMode* mode_named(const Modes& modes, const Field& given) {
  const auto found = std::ranges::find_if(
      modes, [&](const FractintMode& mode) { return given.is(mode.name) || given.is(mode.number); });
  return found == modes.end() ? nullptr : &*found;
}

const FractintMode* inside_mode(const Fields& commands) {
  return mode_named(kInsideModes, commands.get("inside", "1"));
}

const FractintMode* outside_mode(const Fields& commands) {
  return mode_named(kOutsideModes, commands.get("outside", "iter"));
}

std::optional<int> index_in(const Field& mode) {
  constexpr int kLargestIndex = 1'000'000;
  return consists_of(mode.value, kDigits) ? std::optional(mode.whole(0, kLargestIndex)) : std::nullopt;
}

std::string by_potential(const Fields& commands) {
  const std::complex<double> given = complex_in(commands.require("potential").split_at("/"));
  return fmt::format(
      "shade = real(({}) - 1 - ({}) * sqrt(log(|z|) * 0.5^(shade + 2)))\n"
      "if (shade > 255)\nshade = 255\nelseif ((shade > 1) == 0)\nshade = 1\nendif\n",
      given.real(), given.imag());
}

// Any number of sectors but 2 is rounded down to a power of two from 4 to 128, unless it is 256.
std::string by_sector(const Fields& commands) {
  const int given = commands.require("decomp").split_at("/").item(0).whole(0, INT32_MAX);
  const unsigned sectors =
      given == 2 || given == kFractintColours ? given : std::bit_floor<unsigned>(std::clamp(given, 4, 128));
  return fmt::format("shade = imag(log(z)) / (2 * pi), shade = (shade - floor(shade)) * {} + {:d}\n", sectors,
                     given < kFractintColours);
}

// What becomes of the count of an orbit that has escaped. Empty if it stays.
std::string outside_statements(const Fields& commands, const FractintOrbit& orbit) {
  if (is_set(commands, "decomp")) return by_sector(commands);
  std::string text;
  if (const FractintMode* mode = outside_mode(commands)) {
    text = fmt::format("{}\n", mode->shade);
    if (mode->name != "fmod")
      text += fmt::format("if ((shade >= 1 && shade < maxit + 1) == 0)\nshade = {:d}\nendif\n",
                          fractint_version(commands) >= 1961);
  }
  if (const Field biomorph = commands.get("biomorph", "-1"); biomorph.real() >= 0) {
    text += fmt::format("if ((|real(z)| < {0}) || (|imag(z)| < {0}))\nshade = {1}\nendif\n", orbit.bailout,
                        biomorph.real());
  }
  return text;
}

// The statements that end with the count, as ones that assign it.
std::string count_statements(const FractintOrbit& orbit) {
  const std::size_t last_line = orbit.count.rfind('\n') + 1;
  std::string text =
      fmt::format("{}shade = {}", orbit.count.substr(0, last_line), orbit.count.substr(last_line));
  if (orbit.uncounted_passes > 0)
    text += fmt::format(" - {}, shade = shade + (shade < 1)", orbit.uncounted_passes);
  return text;
}

void add_watching(const Fields& commands, std::initializer_list<const FractintMode*> modes, Recipe& recipe) {
  std::string watching;
  for (const FractintMode* mode : modes) {
    if (mode != nullptr && !contains(watching, mode->watching)) watching.append(mode->watching) += '\n';
  }
  if (!watching.empty())
    watching = fmt::format("if (orbit_pass)\n{}endif\norbit_pass = orbit_pass + 1\n", watching);
  if (contains(watching + recipe.colouring, "orbit_z")) watching += "orbit_z = z\n";
  recipe.loop.insert(0, watching);
  const std::pair<std::string_view, double> constants[] = {
      {"orbit_reach", std::abs(commands.get("proximity", "0.01").real())},
      {"orbit_half_turn", fractint_version(commands) > 2002 ? kFractintColours : 180}};
  for (const auto& [name, value] : constants) {
    if (contains(watching + recipe.colouring, name)) recipe.start += fmt::format("\n{} = {}", name, value);
  }
}

// A negative `periodicity` shows the orbits that it finds to be cycles, which is nearly all of the inside.
bool shows_cycles(const Fields& commands) {
  const Field periodicity = commands.get("periodicity", "1");
  const FractintMode* inside = inside_mode(commands);
  return (periodicity.is("show") || periodicity.value.starts_with('-')) &&
         (inside == nullptr || inside->name != "zmag");
}

}  // namespace

FractintShade add_fractint_modes(const Fields& commands, FractintOrbit& orbit) {
  constexpr int kCycleIndex = 7;
  Recipe& recipe = orbit.recipe;
  FractintShade shade{.is_smooth = false, .inside = index_in(commands.get("inside", "1"))};
  const FractintMode* inside = inside_mode(commands);
  const FractintMode* outside = nullptr;
  ShadeRules rules{.common = count_statements(orbit)};
  if (orbit.count_is_index) {
    set_colouring(recipe, rules, orbit.limit);
    return {.is_smooth = false, .inside = 0};
  }
  if (inside != nullptr && inside->name == "startrail") {
    recipe.start += fmt::format("\norbit_pass = {}", -orbit.uncounted_passes);
    recipe.loop += kStarTrail;
    set_colouring(recipe, {.outside = "shade = orbit_found * (orbit_pass - 1)"}, orbit.limit);
    return shade;
  }

  if (is_set(commands, "potential")) {
    const double top = commands.require("potential").split_at("/").item(0).real();
    shade.inside = shade.inside.value_or(static_cast<int>(std::clamp(top, 0.0, kFractintColours - 1.0)));
    inside = nullptr;
    rules.outside = by_potential(commands);
  } else {
    if (shows_cycles(commands)) {
      shade.inside = kCycleIndex;
      inside = nullptr;
    }
    shade.outside = index_in(commands.get("outside", "iter"));
    outside = outside_mode(commands);
    if (!shade.outside) rules.outside = outside_statements(commands, orbit);
  }
  if (inside != nullptr) {
    shade.inside_source = inside->source;
    rules.inside = inside->shade;
  }
  if (!rules.inside.empty() && shade.outside) {
    rules.outside = fmt::format("shade = {}\n", *shade.outside);
    shade.outside.reset();
  }

  if (orbit.uncounted_passes == 0) rules.is_too_late = "shade >= maxit";
  shade.is_smooth = rules.inside.empty() && rules.outside.empty() && orbit.count == "passes";
  if (shade.is_smooth && !recipe.colouring.empty()) return shade;  // the formula has one of its own
  if (shade.is_smooth) {
    rules = {.outside = "shade = smooth", .is_too_late = rules.is_too_late.empty() ? "" : "passes >= maxit"};
  } else {
    std::string last = "\nshade = floor(shade)";
    if (inside != nullptr && contains(inside->watching, "orbit_cross"))
      last += "\nif (orbit_cross)\nshade = orbit_cross\nendif";
    rules.outside += last;
    if (!rules.inside.empty()) rules.inside += last;
    // With a pass that is not counted, the last z is the one that Fractint ends with.
    if (const std::size_t at = rules.inside.find("orbit_z");
        at != std::string::npos && orbit.uncounted_passes > 0)
      rules.inside.erase(at, std::string_view("orbit_").size());
  }
  set_colouring(recipe, rules, orbit.limit);
  add_watching(commands, {inside, outside}, recipe);
  return shade;
}

bool has_outside_mode(const Fields& commands) {
  return outside_mode(commands) != nullptr;
}

std::vector<std::string> fractint_losses(const Fields& commands, const FractintOrbit& orbit) {
  std::vector<std::string> notes;
  const auto note = [&](bool is_lost, std::string_view key, std::string_view what) {
    const Field* given = commands.find(key);
    if (is_lost && given != nullptr)
      notes.push_back(
          fmt::format("{} ({}={}) was left out.", what, key, trimmed(excerpt(given->value), "'")));
  };
  const FractintMode* inside = inside_mode(commands);
  const Field outside = commands.get("outside", "iter");
  const Field passes = commands.get("passes", "g");
  const Field logmap = commands.get("logmap", "no");
  note(inside == nullptr && !index_in(commands.get("inside", "1")), "inside", "The colouring of the inside");
  note(!has_outside_mode(commands) && !index_in(outside) && !outside.is("iter") && !outside.is("-1"),
       "outside", "The colouring of the outside");
  note(is_set(commands, "distest") && commands.require("distest").split_at("/").item(0).real() > 1, "distest",
       "The colouring by distance");
  note(is_set(commands, "finattract"), "finattract", "The colouring of the basins inside");
  note((passes.is("b") || passes.is("t")) && !commands.get("fillcolor", "").is("normal"), "fillcolor",
       "The colour that fills whatever Fractint does not compute");
  note(passes.is("o"), "passes", "The plotting of orbits");
  note(logmap.is("2") || logmap.is("-2"), "logmap", "The search for the picture's lowest count");
  note(commands.get("logmode", "").is("auto"), "logmode", "The search for the picture's lowest count");
  note(true, "viewwindows", "The shape of the picture");
  if (has_pi_symmetry(commands, orbit.written ? orbit.written->text() : ""))
    notes.emplace_back("The copying of one strip at every multiple of pi was left out.");
  if (inside != nullptr && (inside->name == "atan" || inside->name == "fmod") &&
      !commands.get("periodicity", "1").is("0") && !commands.get("periodicity", "1").is("no"))
    notes.emplace_back(
        "The inside is coloured at the iteration limit, where Fractint stops at the first cycle that it "
        "finds.");
  if (commands.get("type", "").is("lyapunov")) {
    const double seed = complex_in(commands.get("params", "0/0.5").split_at("/")).imag();
    if (seed == 0 || seed == 1)
      notes.emplace_back("Every orbit starts at 0.5, where Fractint's start at random.");
  }
  return notes;
}

}  // namespace mandelscope::formats
