#include "app/storage/places.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/storage/session_store.hpp"
#include "app/storage/thumbnails.hpp"
#include "formats/open.hpp"
#include "platform/read_file.hpp"
#include "resources/resources.hpp"

namespace mandelscope::app {
namespace {

namespace fs = std::filesystem;

Place parse_place(std::string name, std::string_view png) {
  const formats::Document document = formats::open_text(png);
  if (!document.scene) throw InputError("it holds no scene");
  return {std::move(name), *document.scene, thumbnail_of(formats::decode_png(png), kThumbnailSize)};
}

}  // namespace

std::vector<Place> starter_gallery() {
  std::vector<Place> places;
  for (const EmbeddedFile& file : embedded_assets()) {
    if (!file.name.starts_with("gallery/")) continue;
    std::string name = fs::path(file.name).stem().string();
    std::ranges::replace(name, '_', ' ');
    places.push_back(parse_place(name, file.bytes));
  }
  std::ranges::sort(places, {}, [](const Place& place) { return place.scene.view.zoom.log2_abs(); });
  return places;
}

BookmarkList Bookmarks::list() const {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == ".png") files.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(files, std::greater());
  BookmarkList list;
  for (const auto& [time, path] : files) {
    try {
      list.places.push_back(parse_place(path.stem().string(), read_file(path, formats::kMaxTextBytes)));
      list.places.back().path = path;
    } catch (const InputError& error) {
      list.problems.push_back(fmt::format("Cannot use the bookmark {}: {}", path.string(), error.what()));
    }
  }
  return list;
}

void Bookmarks::add(const std::string& name, const scene::Scene& scene,
                    const formats::Bitmap& picture) const {
  const formats::Bitmap thumbnail = thumbnail_of(picture, kThumbnailSize);
  write_new_file(folder_, file_stem_for(name, "Bookmark"), ".png",
                 formats::encode_png(thumbnail.size, thumbnail.pixels, formats::scene_text(scene)));
}

void Bookmarks::rename(const Place& place, const std::string& name) const {
  if (name == place.name) return;
  const fs::path path = write_new_file(folder_, file_stem_for(name, "Bookmark"), ".png",
                                       read_file(place.path, formats::kMaxTextBytes));
  fs::last_write_time(path, fs::last_write_time(place.path));
  remove(place);
}

void Bookmarks::remove(const Place& place) {
  fs::remove(place.path);
}

}  // namespace mandelscope::app
