#include "app/storage/colour_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/storage/session_store.hpp"
#include "colour/palettes/palettes.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/open.hpp"
#include "formats/text/text.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope::app {
namespace {

scene::Look as_kept(ColourLibrary::Shelf shelf, const scene::Look& look) {
  if (shelf == ColourLibrary::Shelf::Looks) return look;
  scene::Look plain;
  plain.base().palette = look.base().palette;
  return plain;
}

void write_look(const std::filesystem::path& path, const scene::Look& look) {
  make_folder(path.parent_path());
  write_file(path, formats::look_file_text(look));
}

}  // namespace

std::filesystem::path ColourLibrary::folder_of(Shelf shelf) const {
  return folder_ / (shelf == Shelf::Looks ? "looks" : "palettes");
}

std::filesystem::path ColourLibrary::favourite_path(int key) const {
  return folder_ / "favourites" / fmt::format("{}{}", key, formats::kSceneExtension);
}

// Reads any file that has colours, so that users can copy theirs in.
std::vector<KeptColours> ColourLibrary::read(Shelf shelf, Contents& reports) const {
  const formats::NoteTaker take_note = [&](std::string note) { reports.notes.push_back(std::move(note)); };
  std::vector<KeptColours> kept;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_of(shelf), ignored)) {
    const std::filesystem::path& path = entry.path();
    if (path.filename().string().starts_with('.')) continue;
    try {
      kept.push_back({path.stem().string(), formats::open_look(path, {}, take_note), path});
    } catch (const InputError& error) {
      reports.problems.push_back(fmt::format("Cannot use the colours in {}", error.what()));
    }
  }
  std::ranges::sort(kept, {}, [](const KeptColours& each) { return lower_case(each.name); });
  return kept;
}

ColourLibrary::Contents ColourLibrary::list() const {
  Contents contents;
  contents.looks = read(Shelf::Looks, contents);
  contents.palettes = read(Shelf::Palettes, contents);
  return contents;
}

std::vector<std::string> ColourLibrary::names_of(Shelf shelf, const scene::Look& look) const {
  Contents unreported;
  std::vector<std::string> names;
  for (const KeptColours& each : read(shelf, unreported)) {
    if (shelf == Shelf::Looks
            ? each.look == look
            : colour::stops_of(each.look.base().palette) == colour::stops_of(look.base().palette))
      names.push_back(each.name);
  }
  return names;
}

void ColourLibrary::keep(Shelf shelf, const std::string& name, const scene::Look& look) const {
  const std::string stem = file_stem_for(name, "Untitled");
  if (std::ranges::count(names_of(shelf, look), stem) > 0) return;
  write_new_file(folder_of(shelf), stem, formats::kSceneExtension,
                 formats::look_file_text(as_kept(shelf, look)));
}

void ColourLibrary::keep_if_new(Shelf shelf, const std::string& name, const scene::Look& look) const {
  if (names_of(shelf, look).empty()) keep(shelf, name, look);
}

void ColourLibrary::remove(const KeptColours& colours) {
  std::filesystem::remove(colours.path);
}

scene::Look ColourLibrary::favourite(int key) const {
  const std::filesystem::path path = favourite_path(key);
  return exists(path) ? formats::open_look(path) : colour::presets().at(key - 1).look;
}

void ColourLibrary::set_favourite(int key, const scene::Look& look) const {
  write_look(favourite_path(key), look);
}

}  // namespace mandelscope::app
