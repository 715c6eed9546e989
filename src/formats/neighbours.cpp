#include "formats/neighbours.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "formats/importer.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::formats {

std::vector<std::filesystem::path> neighbours_of(const std::filesystem::path& file, std::string_view ending) {
  std::vector<std::filesystem::path> found;
  if (file.empty()) return found;
  std::error_code error;
  std::filesystem::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    std::error_code ignored;
    if (same_word(entry->path().extension().string(), ending) && entry->is_regular_file(ignored))
      found.push_back(entry->path());
  }
  std::ranges::sort(found);
  return found;
}

bool is_meant_by(const std::filesystem::path& neighbour, std::string_view name) {
  name.remove_prefix(name.find_last_of("/\\:") + 1);
  return same_word(neighbour.filename().string(), name) || same_word(neighbour.stem().string(), name);
}

std::optional<std::string> text_of_neighbour(const std::filesystem::path& neighbour) {
  try {
    return plain_text(read_file(neighbour, kMaxTextBytes));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<Rgba8> map_beside(const std::filesystem::path& file, std::string_view name) {
  std::vector<Rgba8> colours;
  for (const std::filesystem::path& map : neighbours_of(file, ".map")) {
    if (!colours.empty() || !is_meant_by(map, name)) continue;
    try {
      const std::string text = text_of_neighbour(map).value_or("");
      const scene::Palette palette = kColourMap.read({text}).palette.value();
      for (const scene::ColourStop& stop : palette.stops) colours.push_back(stop.colour);
    } catch (const InputError&) {
      return {};
    }
  }
  return colours;
}

std::string missing_map_note(std::string_view name) {
  name.remove_prefix(name.find_last_of("/\\:") + 1);
  return "The colours were left out: no map " + excerpt(name) + " lies beside the file.";
}

}  // namespace mandelscope::formats
