#include "formats/fractint_colours.hpp"

#include <algorithm>
#include <cmath>

#include "formats/colours.hpp"
#include "formats/encoding.hpp"
#include "formats/importer.hpp"
#include "formats/text.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {
namespace {

constexpr int kFractintColours = 256;

// Three letters of six bits each, or #rrggbb.
Rgba8 take_colour(const Field& field, std::string_view& rest) {
  constexpr std::string_view kLevels = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
  const std::string_view code = rest.substr(0, rest.starts_with('#') ? 7 : 3);
  rest.remove_prefix(code.size());
  if (code.starts_with('#')) return colour_from_hex({field.key, plain_text(code), field.line});
  if (code.size() < 3 || !consists_of(code, kLevels))
    field.refuse(excerpt(plain_text(code)) + " is not a colour");
  const auto level = [&](int i) {
    return static_cast<std::uint8_t>((kLevels.find(code[i]) * 255 + 31) / 63);
  };
  return {level(0), level(1), level(2)};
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

Rgba8 between(Rgba8 from, Rgba8 to, double share) {
  const auto level = [share](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {level(from.r, to.r), level(from.g, to.g), level(from.b, to.b)};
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

std::vector<Rgba8> map_colours(std::string_view name, const std::filesystem::path& folder) {
  std::string file_name(name.substr(name.find_last_of("/\\:") + 1));  // never in another folder
  if (!lower_case(file_name).ends_with(".map")) file_name += ".map";
  std::vector<Rgba8> colours;
  try {
    std::error_code error;
    if (!std::filesystem::is_regular_file(folder / file_name, error)) file_name = lower_case(file_name);
    if (!std::filesystem::is_regular_file(folder / file_name, error)) return {};
    const std::string text = plain_text(read_file(folder / file_name, kMaxTextBytes));
    const Palette palette = kColourMap.read({text}).palette.value();
    for (const ColourStop& stop : palette.stops) colours.push_back(stop.colour);
  } catch (const InputError&) {
    return {};  // the place is still worth opening, and the caller notes the missing colours
  }
  return colours;
}

}  // namespace

std::vector<Rgba8> fractint_colours(const Field& field, const std::filesystem::path& parameter_file) {
  if (!field.value.starts_with('@')) return listed_colours(field);
  if (parameter_file.empty()) return {};
  return map_colours(std::string_view(field.value).substr(1), parameter_file.parent_path());
}

}  // namespace mandelscope
