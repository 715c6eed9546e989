#include "formats/fractint/fractint_colours.hpp"

#include "formats/importer.hpp"
#include "formats/neighbours.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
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

std::vector<Rgba8> map_colours(std::string_view name, const std::filesystem::path& parameter_file) {
  std::vector<Rgba8> colours;
  for (const std::filesystem::path& file : neighbours_of(parameter_file, ".map")) {
    if (!colours.empty() || !is_meant_by(file, name)) continue;
    try {
      const std::string text = text_of_neighbour(file).value_or("");
      const scene::Palette palette = kColourMap.read({text}).palette.value();
      for (const scene::ColourStop& stop : palette.stops) colours.push_back(stop.colour);
    } catch (const InputError&) {
      return {};  // the place is still worth opening, and the caller notes the missing colours
    }
  }
  return colours;
}

}  // namespace

std::vector<Rgba8> fractint_colours(const Field& field, const std::filesystem::path& parameter_file) {
  if (!field.value.starts_with('@')) return listed_colours(field);
  return map_colours(std::string_view(field.value).substr(1), parameter_file);
}

}  // namespace mandelscope::formats
