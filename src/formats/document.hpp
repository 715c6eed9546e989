#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/own/scene_file.hpp"
#include "scene/tour.hpp"

namespace mandelscope::formats {

inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20;
inline constexpr int kMaxLines = 1'000'000;
inline constexpr std::size_t kMaxValues =
    20'000;  // keys in a file or entry, items in a list, entries in a file

// What a file or a pasted text holds. It has a scene, a palette or both.
struct Document {
  std::string format;  // for people, such as "Kalles Fraktaler location"
  // Within the limits. It has the file's colours where the file has any, and else the default look.
  std::optional<scene::Scene> scene;
  std::optional<scene::Look> look;        // of a file that holds a look and no place
  std::optional<scene::Palette> palette;  // the file's colours, if it has any
  std::optional<scene::Tour> tour;        // then the scene is its first stop
  bool has_zoom = true;                   // false for pasted coordinates without one
  PictureSettings picture;                // only from our own scenes
  std::vector<std::string> entries;       // the names in a file of several places or palettes
  std::string entry;                      // the one that was opened
  std::vector<std::string> notes;         // what was left out, a sentence each
  bool is_own_scene = false;              // a scene file, or a picture that carries one
  bool is_coordinates = false;            // pasted text, which need not name its fractal
  // Where a file names no view but the whole set, the view follows the picture's shape.
  bool shows_whole_set = false;
  std::vector<std::size_t> whole_set_stops;        // of the tour
  std::vector<std::filesystem::path> named_files;  // that a tour's stops were read from
};

// What opening the document makes of the scene on screen: a palette changes only the colours, and a place
// without colours keeps the look.
scene::Scene applied_to(const scene::Scene& current, const Document& document);

// The document's tour, with each stop at the whole set fitted to a picture of that shape.
scene::Tour fitted_tour(const Document& document, Size size);

}  // namespace mandelscope::formats
