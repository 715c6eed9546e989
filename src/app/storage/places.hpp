#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/images/small_png.hpp"
#include "scene/scene.hpp"

// A place is a small PNG that carries its scene, and is named by its file. With a file for each, written
// whole and never over another, instances that run at once cannot lose each other's bookmarks.
namespace mandelscope::app {

inline constexpr Size kThumbnailSize{256, 144};

struct Place {
  std::string name;
  scene::Scene scene;
  formats::Bitmap thumbnail;
  std::filesystem::path path;  // empty in the gallery
};

// The places that come with the program, from shallow to deep.
std::vector<Place> starter_gallery();

struct BookmarkList {
  std::vector<Place> places;  // newest first
  std::vector<std::string> problems;
};

class Bookmarks {
 public:
  explicit Bookmarks(std::filesystem::path folder) : folder_(std::move(folder)) {}

  BookmarkList list() const;
  // `picture` may have any size. A name that is taken gets a number.
  void add(const std::string& name, const scene::Scene& scene, const formats::Bitmap& picture) const;
  void rename(const Place& place, const std::string& name) const;
  static void remove(const Place& place);

 private:
  std::filesystem::path folder_;
};

}  // namespace mandelscope::app
