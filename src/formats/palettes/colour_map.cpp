// Lists of "red green blue" lines: Fractint's maps (.map), and GIMP's palettes (.gpl), which add a heading.
#include <fmt/format.h>

#include <algorithm>

#include "formats/exporters.hpp"
#include "formats/importer.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

constexpr std::size_t kMapColours = 256;  // Fractint reads no further
constexpr std::size_t kMostColours = 4096;
constexpr std::string_view kSeparators = " \t,;";

bool is_remark(std::string_view line) {
  return !is_digit(line.front()) && !is_one_of(line.front(), "+-");
}

// Whatever follows the third number is a remark, with or without a space before it.
Rgba8 colour_on(const Line& line) {
  const std::string_view numbers = line.text.substr(0, line.text.find_first_not_of("0123456789+-. \t,;"));
  Field list = Field{"colour", std::string(numbers), line.number}.split_at(kSeparators);
  for (Field& level : list.items) {
    if (level.value == "256") level.value = "255";  // programs that generate maps overshoot by one
  }
  return colour_from_items(list);
}

Document read_colours(std::string_view text, std::string format, std::size_t most) {
  Document document{std::move(format)};
  std::vector<Rgba8> colours;
  std::string name;
  for (const Line& line : lines_of(text)) {
    if (has_line(line.text, {"name:"})) name = trimmed(line.text.substr(line.text.find(':') + 1));
    if (is_remark(line.text)) continue;
    if (colours.size() == most) {
      document.notes.push_back(fmt::format("Colours after the first {} were left out.", most));
      break;
    }
    colours.push_back(colour_on(line));
  }
  if (colours.empty()) throw InputError("the palette has no colours");
  document.palette = even_palette(colours);
  document.palette->name = name;
  return document;
}

// Two lines that start with three whole numbers.
bool recognises_map(std::string_view text) {
  constexpr std::size_t kSearched = 1 << 14;
  const std::vector<Line> lines = lines_of(text.substr(0, kSearched));
  const auto is_colour = [](const Line& line) {
    const std::vector<std::string_view> words = split(line.text, kSeparators);
    const auto is_level = [](std::string_view word) {
      return word.size() <= 3 && consists_of(word, kDigits);
    };
    return words.size() >= 3 && std::all_of(words.begin(), words.begin() + 3, is_level);
  };
  return std::count_if(lines.begin(), lines.end(), is_colour) >= 2;
}

bool recognises_gimp(std::string_view text) {
  return has_line(text, {"gimppalette"});
}

Document read_map(const Source& source) {
  return read_colours(source.text, "Fractint colour map", kMapColours);
}

Document read_gimp(const Source& source) {
  return read_colours(source.text, "GIMP palette", kMostColours);
}

}  // namespace

const Importer kColourMap{recognises_map, read_map};
const Importer kGimpPalette{recognises_gimp, read_gimp};

std::string colour_map_text(const scene::Palette& palette) {
  std::string text;
  for (const Rgba8 colour : even_colours(palette, kMapColours)) {
    text += fmt::format("{:3} {:3} {:3}\n", colour.r, colour.g, colour.b);
  }
  return text;
}

std::string gimp_palette_text(const scene::Palette& palette) {
  return fmt::format("GIMP Palette\nName: {}\n#\n{}", one_line_name(palette), colour_map_text(palette));
}

}  // namespace mandelscope::formats
