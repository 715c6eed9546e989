#include "formats/fractint/fractint_colours.hpp"

#include <algorithm>
#include <array>

#include "formats/fractint/fractint_commands.hpp"

#include "formats/neighbours.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/recipe.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// A colour from levels of six bits.
Rgba8 vga_colour(int red, int green, int blue) {
  const auto level = [](int six_bits) { return static_cast<std::uint8_t>((six_bits * 255 + 31) / 63); };
  return {level(red), level(green), level(blue)};
}

// What a VGA card starts with: the 16 colours of text, 16 greys, and nine wheels of 24 hues.
std::vector<Rgba8> vga_colours() {
  constexpr int kBrown = 6;
  constexpr std::array kGreys{0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
  constexpr auto kWheels = std::to_array<std::array<int, 5>>({{0, 16, 31, 47, 63},
                                                              {31, 39, 47, 55, 63},
                                                              {45, 49, 54, 58, 63},
                                                              {0, 7, 14, 21, 28},
                                                              {14, 17, 21, 24, 28},
                                                              {20, 22, 24, 26, 28},
                                                              {0, 4, 8, 12, 16},
                                                              {8, 10, 12, 14, 16},
                                                              {11, 12, 13, 15, 16}});
  std::vector<Rgba8> colours;
  colours.reserve(kFractintColours);
  for (int bits = 0; bits < 16; ++bits) {
    const auto level = [&](int bit) { return 42 * (bits >> bit & 1) + 21 * (bits >> 3); };
    colours.push_back(vga_colour(level(2), bits == kBrown ? 21 : level(1), level(0)));
  }
  for (const int grey : kGreys) colours.push_back(vga_colour(grey, grey, grey));
  for (const std::array<int, 5>& levels : kWheels) {
    for (int hue = 0; hue < 24; ++hue) {
      const auto level = [&](int lead) {
        return levels.at(std::clamp(8 - std::abs((hue + lead) % 24 - 8), 0, 4));
      };
      colours.push_back(vga_colour(level(0), level(16), level(8)));
    }
  }
  colours.resize(kFractintColours, Rgba8{0, 0, 0});
  return colours;
}

// A hue for each basin, which darkens with the count.
std::vector<Rgba8> froth_colours(bool has_six_basins) {
  constexpr int kKnee = 20;
  const std::vector<int> hues = has_six_basins ? std::vector{5, 4, 6, 2, 1, 3} : std::vector{4, 2, 1};
  const int shades = (kFractintColours - 1) / static_cast<int>(hues.size());
  std::vector<Rgba8> colours{{0, 0, 0}};
  for (const int bits : hues) {
    for (int shade = 0; shade < shades; ++shade) {
      const int level = 63 - (has_six_basins || shade < kKnee ? shade : kKnee + (shade - kKnee) / 3);
      colours.push_back(vga_colour(level * (bits >> 2), level * (bits >> 1 & 1), level * (bits & 1)));
    }
  }
  colours.resize(kFractintColours, Rgba8{0, 0, 0});
  return colours;
}

// Three letters of six bits each, or #rrggbb.
Rgba8 take_colour(const Field& field, std::string_view& rest) {
  constexpr std::string_view kLevels = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
  const std::string_view code = rest.substr(0, rest.starts_with('#') ? 7 : 3);
  rest.remove_prefix(code.size());
  if (code.starts_with('#')) return colour_from_hex({field.key, plain_text(code), field.line});
  if (code.size() < 3 || !consists_of(code, kLevels))
    field.refuse(excerpt(plain_text(code)) + " is not a colour");
  const auto level = [&](int i) { return static_cast<int>(kLevels.find(code[i])); };
  return vga_colour(level(0), level(1), level(2));
}

// <n> stands for n colours between its neighbours.
int take_gap(const Field& field, std::string_view& rest) {
  if (!rest.starts_with('<')) return 0;
  const std::size_t end = rest.find('>');
  if (end == std::string_view::npos) field.refuse("a < lacks its >");
  const Field count{field.key, std::string(rest.substr(1, end - 1)), field.line};
  rest.remove_prefix(end + 1);
  return count.whole(0, kFractintColours);
}

std::vector<Rgba8> listed_colours(const Field& field) {
  std::string_view rest = field.value;
  std::vector<Rgba8> colours = {take_colour(field, rest)};
  while (!rest.empty()) {
    const int gap = take_gap(field, rest);
    const Rgba8 from = colours.back();
    const Rgba8 to = take_colour(field, rest);
    for (int step = 1; step <= gap + 1; ++step) colours.push_back(between(from, to, step / (gap + 1.0)));
    if (colours.size() > kFractintColours) field.refuse("there are more than 256 colours");
  }
  return colours;
}

}  // namespace

std::vector<Rgba8> fractint_colours(const Fields& commands, const std::filesystem::path& parameter_file,
                                    std::vector<std::string>& notes) {
  const Field* listed = commands.find("colors");
  if (listed != nullptr && !listed->value.starts_with('@')) return listed_colours(*listed);
  const std::string name = listed != nullptr ? listed->value.substr(1) : commands.get("map", "").value;
  std::vector<Rgba8> colours = name.empty() ? std::vector<Rgba8>() : map_beside(parameter_file, name);
  if (colours.empty() && is_meant_by("default.map", name)) return vga_colours();
  if (colours.empty() && !name.empty()) notes.push_back(missing_map_note(name));
  return colours;
}

std::vector<Rgba8> usual_fractint_colours(const Fields& commands) {
  if (!commands.get("type", "").is("frothybasin")) return vga_colours();
  return froth_colours(complex_in(commands.get("params", "1").split_at("/")).real() == 2);
}

}  // namespace mandelscope::formats
