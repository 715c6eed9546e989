#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/backend.hpp"

namespace mandelscope::app {

// The user's choices that are no part of a scene.
struct Settings {
  static constexpr int kFormatVersion = 1;

  render::BackendKind backend = render::BackendKind::Auto;
  int device = 0;   // of a back end chosen by name
  int samples = 0;  // per pixel at rest; 0 for automatic
  bool shows_details = true;
  bool shows_colours = false;
  bool shows_places = false;
  bool shows_formulas = false;
  bool shows_tour = false;
  bool shows_julia_preview = false;
  bool shows_orbit = false;
  bool keeps_unskewed = false;
  bool keeps_look = false;
  double morph_depth = 0.5;  // the share of the way to a minibrot
  int interface_percent = 100;
  Size window_size;                       // empty until the user has changed it
  std::vector<std::string> recent_files;  // newest first
  std::string folder;                     // where the last file dialog was

  void remember_file(const std::filesystem::path& path);
  bool operator==(const Settings&) const = default;
};

std::string settings_text(const Settings& settings);

// Throws InputError for damage, and for a later version of the format.
Settings parse_settings(std::string_view text);

}  // namespace mandelscope::app
