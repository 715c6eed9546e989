#include "formats/xaos/xaos_look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "colour/palettes/built_in_palettes.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/shades.hpp"
#include "formats/xaos/xaos_modes.hpp"

namespace mandelscope::formats {
namespace {

// XaoS has this many colours, which blend from each key to the next. The first is the inside's, and the
// others are a ring.
constexpr int kXaosEntries = 65534;
constexpr int kXaosRing = kXaosEntries - 1;

struct XaosKeys {
  std::vector<Rgba8> colours;
  int spacing = 8;         // in entries
  bool is_random = false;  // otherwise the keys are few, and repeat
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
  XaosKeys keys{.spacing = std::max(8, std::abs(sum / 2 - 82)), .is_random = true};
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
    return command.key == "palette" || command.key == "defaultpalette" || command.key == "initstate";
  });
  return found != commands.all().end() ? &*found : nullptr;
}

XaosKeys keys_from(const Field* command) {
  // Measured in XaoS 4.2's picture of a ramp of counts.
  constexpr auto kBuiltIn = std::to_array<std::uint32_t>(
      {0x000000, 0x7877ee, 0x180719, 0xc5421c, 0x1d120b, 0x872e47, 0x181b0d, 0xf1e680,
       0x111f18, 0xf0a28b, 0x0b041e, 0x6a57bd, 0x1d150e, 0x0c8c76, 0x0a061d, 0x32904d,
       0x160018, 0x94bcf3, 0x042007, 0xe7920e, 0x0a0d14, 0xb89344, 0x0d1c03, 0xa9f898,
       0x040022, 0x3e5330, 0x071516, 0x9861b8, 0x08030c, 0xf75ceb, 0x1f2010});
  if (command != nullptr && command->key == "palette") return random_keys(*command);
  XaosKeys keys;
  if (command != nullptr && command->key == "palettecolors") {
    for (const Field& item : command->items) keys.colours.push_back(colour_from_hex(item));
  } else {
    for (const std::uint32_t rgb : kBuiltIn) keys.colours.push_back(colour::colour_of(rgb));
  }
  return keys;
}

int on_ring(double entry) {
  return static_cast<int>(entry - kXaosRing * std::floor(entry / kXaosRing));
}

// How far the file turns the ring.
int shift_of(const Fields& commands, const Field* command) {
  const std::size_t place = command != nullptr && command->key == "palette" ? 2 : 0;
  const bool has_shift =
      command != nullptr && command->key != "palettecolors" && command->items.size() > place;
  return on_ring((has_shift ? command->item(place).whole(INT32_MIN, INT32_MAX) : 0.0) +
                 first_argument(commands, "shiftpalette", "0").whole(INT32_MIN, INT32_MAX));
}

Rgba8 colour_on_ring(const XaosKeys& keys, int place) {
  const int entry = 1 + on_ring(place);
  const int last = (kXaosEntries - 3) / keys.spacing;
  const int key = std::min(entry / keys.spacing, last);
  const int start = key * keys.spacing;
  const auto colour = [&](int index) { return keys.colours[index % keys.colours.size()]; };
  return between(colour(key), colour(key == last ? 0 : key + 1),
                 1.0 * (entry - start) / (key == last ? kXaosEntries - start : keys.spacing));
}

// The part of the ring that a layer holds: so many keys, of which some are for the shades below 0.
struct Window {
  int keys = 0;
  int keys_below = 0;
};

// A layer has 1024 steps, so the more keys it holds, the more coarsely it blends them.
Window window_for(const XaosKeys& keys, const XaosShade& shade) {
  constexpr int kFewestKeys = 128;
  constexpr int kMostKeys = 512;
  constexpr int kLowestShade = -256;
  const auto count = static_cast<int>(keys.colours.size());
  if (!keys.is_random) return shade.may_be_negative ? Window{2 * count, count} : Window{count};
  Window window{kFewestKeys, shade.may_be_negative ? 1 - kLowestShade / keys.spacing : 0};
  while (window.keys < kMostKeys && (window.keys - window.keys_below - 1) * keys.spacing < shade.highest)
    window.keys *= 2;
  return window;
}

// It is black wherever the shade is level. The thin form keeps only the higher side of each edge.
scene::Layer edge_layer(const Fields& commands, Rgba8 ground) {
  scene::Layer layer = banded_look(1).base();
  layer.source = has_filter(commands, "edge2") ? scene::ColourSource::Drop : scene::ColourSource::Slope;
  layer.palette = even_palette({ground});
  layer.ceiling = 0.25;
  layer.clear_above_ceiling = true;
  return layer;
}

}  // namespace

std::optional<scene::Palette> xaos_palette(const Fields& commands) {
  constexpr std::size_t kShownKeys = 36;
  const Field* command = palette_command(commands);
  const bool has_modes = commands.find("incoloring") != nullptr || commands.find("outcoloring") != nullptr ||
                         has_edge_filter(commands);
  if (command == nullptr && !has_modes) return std::nullopt;
  XaosKeys keys = keys_from(command);
  if (keys.is_random) keys.colours.resize(kShownKeys);
  return even_palette(keys.colours);
}

scene::Look xaos_look(const Fields& commands, XaosOrbit& orbit, std::vector<std::string>& notes) {
  const Field* command = palette_command(commands);
  const XaosKeys keys = keys_from(command);
  const XaosShade shade = xaos_shade(commands, orbit);
  const Window window = window_for(keys, shade);
  const int length = window.keys * keys.spacing;
  const int above = length - window.keys_below * keys.spacing;
  const int shift = shift_of(commands, command);
  // The palette starts this far before shade 0, at a key, so that every key falls on one of the layer's
  // steps.
  const int lead = (shift + 1) % keys.spacing;
  const int stops = std::min(length, scene::Layer::kMaxSteps);
  std::vector<Rgba8> colours(stops);
  for (int stop = 0; stop < stops; ++stop) {
    const auto place = static_cast<int>(std::lround(1.0 * stop * length / stops));
    colours[stop] = colour_on_ring(keys, shift - lead + (place < above ? place : place - length));
  }

  scene::Look look = banded_look(length);
  look.interior = keys.colours.front();
  scene::Layer& layer = look.base();
  layer.palette = even_palette(colours);
  layer.softens = false;
  layer.offset = 1.0 * lead / length;
  if (shade.is_smooth) count_passes(layer);
  const std::string wrapping = above == length
                                   ? wrapped_shade(length)
                                   : fmt::format("\nif (shade < 0){}shade = shade + {}\nelse{}endif",
                                                 wrapped_shade(length - above), above, wrapped_shade(above));
  add_xaos_modes(commands, wrapping, orbit);
  if (shade.has_true_colour) add_true_colour(look);
  if (has_edge_filter(commands)) look.layers.push_back(edge_layer(commands, look.interior));
  if (keys.is_random && shade.highest > above)
    notes.push_back(fmt::format("The random palette was cut to {} entries, after which it repeats.", above));
  return look;
}

}  // namespace mandelscope::formats
