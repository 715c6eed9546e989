#include "formats/xaos/xaos_look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "formats/palettes/colours.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// XaoS has this many colours, which blend from each key to the next. Negative values count from their end.
constexpr int kXaosEntries = 65534;
constexpr int kNegativeEntries = 256;  // the most that we keep

struct XaosKeys {
  std::vector<Rgba8> colours;
  int spacing = 8;  // in entries
};

// XaoS's own random numbers, so that a file's seed gives the same palette.
using XaosRandom = std::linear_congruential_engine<std::uint64_t, 1103515245 % (1 << 24), 12345, 1 << 24>;

Rgba8 random_colour(XaosRandom& random, int end) {
  const auto level = [&] { return static_cast<std::uint8_t>(random() % end); };
  return {level(), level(), level()};
}

// In whole numbers, of which a turn of hue has 256. A value past 255 wraps round.
Rgba8 colour_from_hsv(int hue, int saturation, int value) {
  const int sixths = hue % 256 * 6;
  const int part = sixths % 256;
  const int low = value * (256 - saturation) / 256;
  const int falling = value * (256 - saturation * part / 256) / 256;
  const int rising = value * (65536 - saturation * (256 - part)) / 65536;
  const std::array<int, 6> wave = {value, falling, low, low, rising, value};
  const auto level = [&](int lag) { return static_cast<std::uint8_t>(wave.at((sixths / 256 + lag) % 6)); };
  return {level(0), level(4), level(2)};
}

Rgba8 random_key(XaosRandom& random, int algorithm, int index, bool starts_bright) {
  const auto grey = [](bool is_white) { return is_white ? Rgba8{255, 255, 255} : Rgba8{0, 0, 0}; };
  if (algorithm == 1)
    return index == 0 && starts_bright ? grey(true)
                                       : random_colour(random, (index % 2 == 0) == starts_bright ? 256 : 35);
  if (algorithm == 2)
    return index % 3 == 1 ? random_colour(random, 256) : grey((index % 3 == 2) == starts_bright);
  if (index % 3 == 0) return grey(index % 6 != 0);
  const auto saturation = static_cast<int>(random() % 256);
  const auto hue = static_cast<int>(random() % 96);
  const auto value = static_cast<int>(random() % 128);
  const bool is_dark = index % 6 == 1 || index % 6 == 5;
  return is_dark ? colour_from_hsv(hue + 58, saturation, value)
                 : colour_from_hsv(hue + 186, saturation, value + 192);
}

XaosKeys random_keys(const Field& command) {
  constexpr int kMostKeys = 4096;
  const int algorithm = command.item(0).whole(1, 3);
  XaosRandom random(static_cast<std::uint32_t>(command.item(1).whole(INT32_MIN, INT32_MAX)));
  XaosRandom for_colours(random());
  const bool starts_bright = random() % 2 == 1;
  int sum = 0;
  for (int draw = 0; draw < 4; ++draw)
    sum += static_cast<int>(static_cast<double>(random()) / XaosRandom::max() * 89);
  XaosKeys keys{.spacing = std::max(8, std::abs(sum / 2 - 82))};
  const int count = std::min(kMostKeys, (kXaosEntries + keys.spacing - 3) / keys.spacing);
  for (int index = 0; index < count; ++index)
    keys.colours.push_back(random_key(for_colours, algorithm, index, starts_bright));
  keys.colours.back() = keys.colours.front();
  return keys;
}

// The latest command that sets the palette.
const Field* palette_command(const Fields& commands) {
  if (const Field* list = commands.find("palettecolors"); list != nullptr && !list->items.empty())
    return list;
  const auto found = std::ranges::find_if(commands.all(), [](const Field& command) {
    return command.key == "palette" || command.key == "defaultpalette";
  });
  return found != commands.all().end() && found->key == "palette" ? &*found : nullptr;
}

XaosKeys keys_from(const Field& command) {
  if (command.key == "palette") return random_keys(command);
  XaosKeys keys;
  for (const Field& item : command.items) keys.colours.push_back(colour_from_hex(item));
  return keys;
}

// Our ring has the entries that the counts can reach, and then the last few.
int ring_entries(const Fields& commands) {
  return kNegativeEntries + static_cast<int>(std::clamp<std::uint64_t>(
                                first_argument(commands, "maxiter", "170").iterations(), 512, 2048));
}

struct XaosMode {
  std::string_view title;
  std::string_view value;  // in entries; empty for one that we lack
};

constexpr std::string_view kByAngle = "(imag(log(flip(z))) / (2 * pi) + 0.75) * 78.125";
constexpr int kSmoothMode = 9;

constexpr auto kOutsideXaosModes = std::to_array<XaosMode>({
    {"iter", "count"},
    {"iter+real", "count + real(z)"},
    {"iter+imag", "count + imag(z)"},
    {"iter+real/imag", "count + real(z) / imag(z)"},
    {"iter+real+imag+real/imag", "count + real(z) + imag(z) + real(z) / imag(z)"},
    {"binary decomposition", "count + (imag(z) > 0) * (real(maxit) - 2 * count)"},
    {"biomorphs", "count + ((|real(z)| < 4) || (|imag(z)| < 4)) * (real(maxit) - 2 * count)"},
    {"potential", "16 * sqrt(log(|z|) / (count + 1e-9))"},
    {"color decomposition", kByAngle},
    {"smooth", "started * (smooth + 1)"},
    {"true-color"},
    {"true-color"},
});

constexpr auto kInsideXaosModes = std::to_array<XaosMode>({
    {"0"},
    {"zmag", "|z| * floor(real(maxit) / 2) + 1"},
    {"decomposition-like", kByAngle},
    {"real/imag", "0.39 + 10 * real(z) / imag(z)"},
    {"abs(abs(c)-abs(r))",
     "real(maxit) / 256 + 64 * (abs(abs(imag(c)) - abs(real(z))) + abs(imag(c) - abs(imag(z))))"},
    {"cos(mag)",
     "256 * sin(real(z) * imag(z) * real(c) * imag(c) + pi / 2 * (floor(10 * |z|) - 2 * floor(5 * |z|)))"},
    {"mag*cos(real^2)", "256 * |z| * cos(|real(z)|)"},
    {"sin(real^2-imag^2)", "256 * sin(real(sqr(z)))"},
    {"atan(real*imag*creal*cimag)", "64 * atan(real(z) * imag(z) * real(c) * imag(c))"},
    {"squares",
     "(imag(log(z + (cos(pi * (trunc(40 * real(z)) + trunc(40 * imag(z)))) < 0) * (flip(z) - z))) / (2 * pi) "
     "+ 0.75) * 78.125"},
    {"true-color"},
});

int mode_of(const Fields& commands, std::string_view name, std::size_t count) {
  return first_argument(commands, name, "0").whole(0, static_cast<int>(count) - 1);
}

}  // namespace

std::optional<scene::Palette> xaos_palette(const Fields& commands) {
  constexpr std::size_t kShownKeys = 36;
  const Field* command = palette_command(commands);
  if (command == nullptr) return std::nullopt;
  std::vector<Rgba8> colours = keys_from(*command).colours;
  if (command->key == "palette") colours.resize(kShownKeys);
  return even_palette(colours);
}

std::vector<std::string> add_xaos_modes(const Fields& commands, XaosOrbit& orbit) {
  int outside = mode_of(commands, "outcoloring", kOutsideXaosModes.size());
  int inside = mode_of(commands, "incoloring", kInsideXaosModes.size());
  std::vector<std::string> notes;
  if (orbit.recipe ? kOutsideXaosModes.at(outside).value.empty() : outside != 0 && outside != kSmoothMode) {
    notes.push_back(fmt::format("The colouring of the outside by '{}' was left out.",
                                kOutsideXaosModes.at(outside).title));
    outside = 0;
  }
  if (inside != 0 && (!orbit.recipe || kInsideXaosModes.at(inside).value.empty())) {
    notes.push_back(
        fmt::format("The colouring of the inside by '{}' was left out.", kInsideXaosModes.at(inside).title));
    inside = 0;
  }
  if (!orbit.recipe) return notes;

  std::string& colouring = orbit.recipe->colouring;
  if (outside == kSmoothMode) colouring.clear();
  colouring += fmt::format("\nentry = {}\n", kOutsideXaosModes.at(outside).value);
  if (inside != 0)
    colouring += fmt::format("if (inside)\nentry = {}\nendif\n", kInsideXaosModes.at(inside).value);
  // A negative value would mean the interior.
  const bool may_be_negative = inside != 0 || (outside != 0 && outside != kSmoothMode);
  colouring += may_be_negative ? fmt::format("entry - {0} * floor(real(entry) / {0})", ring_entries(commands))
                               : "abs(entry)";
  return notes;
}

scene::Look xaos_look(const Fields& commands, const XaosOrbit& orbit) {
  const Field& command = *palette_command(commands);
  const XaosKeys keys = keys_from(command);
  const int entries = ring_entries(commands);
  scene::Palette palette;
  for (int entry = 0; entry < kXaosEntries; entry += keys.spacing) {
    const int place = entry < entries - kNegativeEntries ? entry : entry - kXaosEntries + entries;
    if (place == entry || place >= entries - kNegativeEntries)
      palette.stops.push_back(
          {1.0 * place / entries, keys.colours[entry / keys.spacing % keys.colours.size()]});
  }
  scene::Look look = banded_look(entries);
  look.interior = keys.colours.front();
  scene::Layer& layer = look.base();
  layer.palette = blended_in_srgb(palette, Easing::None);
  layer.softens = false;
  const double turned = (command.key == "palette" && command.items.size() > 2 ? command.item(2).real() : 0) +
                        first_argument(commands, "shiftpalette", "0").real();
  layer.offset = std::fmod(1 + turned, entries) / entries;
  if (!orbit.recipe) {
    const double bailout = first_argument(commands, "bailout", "4").real();
    layer.shift = shift_to_count(orbit.fractal, bailout) - (orbit.fractal.julia ? 0 : 1);
    layer.whole = mode_of(commands, "outcoloring", kOutsideXaosModes.size()) != kSmoothMode;
    layer.least = 0;
  }
  return look;
}

}  // namespace mandelscope::formats
