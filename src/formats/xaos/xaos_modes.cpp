#include "formats/xaos/xaos_modes.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/shades.hpp"

namespace mandelscope::formats {
namespace {

constexpr int kSmoothMode = 9;
constexpr int kTrueColourMode = 10;

// In all of these, x and y are the parts of z, and `angle` is measured from the imaginary axis.
constexpr std::string_view kPartsOfZ = "x = real(z), y = imag(z), angle = imag(log(flip(z)))\n";
constexpr std::string_view kByAngle = "(angle / (2 * pi) + 0.75) * 78.125";

constexpr auto kOutsideEntries = std::to_array<std::string_view>({
    "count",
    "count + x",
    "count + y",
    "count + x / y",
    "count + x + y + x / y",
    "count + (y > 0) * (real(maxit) - 2 * count)",
    "count + (abs(x) < 2 || abs(y) < 2) * (real(maxit) - 2 * count)",
    // With no count or no root, XaoS's whole numbers overflow onto entry 384.
    "(count > 0 && |z| >= 1) * (16 * sqrt(log(|z|) / (count + 1e-9)) - 384) + 384",
    kByAngle,
    "count",
});

constexpr auto kInsideEntries = std::to_array<std::string_view>({
    "",
    "|z| * floor(real(maxit) / 2) + 1",
    kByAngle,
    "0.39 + 10 * x / y",
    "real(maxit) / 256 + 64 * (abs(abs(imag(c)) - abs(x)) + abs(imag(c) - abs(y)))",
    "256 * sin(x * y * real(c) * imag(c) + pi / 2 * (floor(10 * |z|) - 2 * floor(5 * |z|)))",
    "256 * |z| * cos(x * x)",
    "256 * sin(x * x - y * y)",
    "64 * atan(x * y * real(c) * imag(c))",
    "(angle + (cos(pi * (trunc(40 * x) + trunc(40 * y))) > 0) * (imag(log(z)) - angle)) / (2 * pi) * 78.125 "
    "+ 58.594",
});

// The statements read j and k, which differ between the outside and the inside.
struct TrueColourMode {
  std::string_view statements = "red = green = blue = 0";
  std::string_view outside;
  std::string_view inside;
  bool is_hsv = false;  // then they set a hue, of which a turn has 256, a saturation and a value
};

constexpr auto kTrueColourModes = std::to_array<TrueColourMode>({
    {},
    {"w = 127 * sin(y / x), red = w + 127 + 127 * sin(20 * angle)\n"
     "green = w + 127 + 127 * sin(x * x / 2), blue = w + x * y"},
    {"w = 127 + 127 * sin(y / x), red = w + 127 * sin(k * |z|)\n"
     "green = w + 127 * sin(j * y), blue = w + 127 * sin(j * x)",
     "j = 2, k = 0.5", "j = k = 50"},
    {"hue = 256 * angle / pi, saturation = 128 + 128 * sin(k * x), value = 128 + 128 * sin(k * y)", "k = 1",
     "k = 50", true},
    {"hue = 256 * sin(j * |z|), saturation = 128 + 128 * sin(10 * angle), value = 128 + 65 * sin(k * (x + "
     "y))",
     "j = 0.01, k = 0.3", "j = 0.1, k = 10", true},
    {"red = 128 + 128 * cos(k * |z|), green = 128 + 128 * cos(k * x * y), blue = 128 + 128 * cos(k * x * x)",
     "k = 1", "k = 10"},
    {"red = 256 * y * y, green = 256 * x * x, blue = k * x * y", "k = 64", "k = 256"},
    {"red = k * (2 * y * y - |c|), green = k * (2 * x * x - |c|), blue = k * (|z| - |c|)", "k = 16",
     "k = 256"},
    {"red = k * abs(x * imag(c)), green = k * abs(x * real(c)), blue = k * abs(y * imag(c))", "k = 64",
     "k = 256"},
    {"red = k * abs(y * y - |c|), green = k * abs(x * x - |c|), blue = k * abs(x * y - |c|)", "k = 64",
     "k = 256"},
    {"red = 128 + 128 * imag(log(z)) / pi, green = blue = 128 + 128 * angle / pi"},
    {},
    {"red = 255, green = blue = 50"},
    {"red = green = 0, blue = 255"},
});

// XaoS's wheel starts at blue and passes green on the way to red.
std::string primaries_of_hsv() {
  std::string text = "\n";
  for (const auto& [primary, lead] : {std::pair{"red", 1}, {"green", 3}, {"blue", 5}}) {
    text += fmt::format(
        "w = trunc(hue) * 6 / 256 + {}, w = 2 - abs(w - 6 * floor(w / 6) - 2)\n"
        "{} = value * (1 - saturation / 512 * (abs(w) - abs(w - 1) + 1))\n",
        lead, primary);
  }
  return text;
}

int mode_of(const Fields& commands, std::string_view name) {
  // An eleventh mode of the outside is true colour again.
  return std::min(first_argument(commands, name, "0").whole(0, kTrueColourMode + 1), kTrueColourMode);
}

std::string true_colour(const Fields& commands, bool is_inside) {
  const TrueColourMode& mode =
      kTrueColourModes.at(first_argument(commands, is_inside ? "intcoloring" : "outtcoloring", "0")
                              .whole(0, kTrueColourModes.size() - 1));
  return fmt::format("{}\n{}{}{}", is_inside ? mode.inside : mode.outside, mode.statements,
                     mode.is_hsv ? primaries_of_hsv() : "", true_colour_shade());
}

}  // namespace

bool has_edge_filter(const Fields& commands) {
  return has_filter(commands, "edge") || has_filter(commands, "edge2");
}

XaosShade xaos_shade(const Fields& commands, const XaosOrbit& orbit) {
  const int outside = mode_of(commands, "outcoloring");
  const int inside = mode_of(commands, "incoloring");
  const auto limit = static_cast<double>(first_argument(commands, "maxiter", "170").iterations());
  const bool is_count = outside == 0 || (outside == kSmoothMode && orbit.smoothing.empty());
  return {.is_smooth = is_count && inside == 0 && orbit.ending.empty() && !has_edge_filter(commands),
          .may_be_negative = (outside > 0 && outside < 5) || (inside > 2 && inside < 9),
          .has_true_colour =
              (outside == kTrueColourMode || inside == kTrueColourMode) && !has_edge_filter(commands),
          .highest = inside == 1 ? 2 * limit : limit};
}

void add_xaos_modes(const Fields& commands, const std::string& wrapping, XaosOrbit& orbit) {
  const XaosShade shade = xaos_shade(commands, orbit);
  const std::uint64_t limit = first_argument(commands, "maxiter", "170").iterations();
  ShadeRules rules{.common = orbit.counting, .is_too_late = "passes >= maxit"};
  if (shade.is_smooth) {
    rules.outside = "shade = started * smooth";
    return set_colouring(orbit.recipe, rules, limit);
  }
  // The edge filters tell whole entries apart, and take a true colour for the first or the second.
  const bool is_whole = has_edge_filter(commands);
  const auto entry = [&](std::string_view value) {
    return fmt::format("shade = {}({}){}", is_whole ? "floor" : "", value, wrapping);
  };
  const auto statements = [&](int mode, bool is_inside) {
    const std::string parts = fmt::format("{}\n{}", orbit.ending, kPartsOfZ);
    if (mode < kTrueColourMode)
      return parts + entry(is_inside ? kInsideEntries.at(mode) : kOutsideEntries.at(mode));
    return is_whole ? entry("0") : parts + true_colour(commands, is_inside);
  };
  const int outside = mode_of(commands, "outcoloring");
  if (outside == kSmoothMode && !orbit.smoothing.empty()) {
    // Below 0, XaoS's unsigned number wraps round onto entry 768.
    rules.outside = fmt::format(
        "{}\nbefore = started * before + 1e-6\nlevel = count + log(p2 / before) / log((after + 1e-6) / "
        "before)\n{}",
        orbit.smoothing, entry("level + 768 * (level < 0)"));
  } else {
    rules.outside = statements(outside, false);
  }
  if (const int inside = mode_of(commands, "incoloring"); inside != 0)
    rules.inside = statements(inside, true);
  set_colouring(orbit.recipe, rules, limit);
}

}  // namespace mandelscope::formats
