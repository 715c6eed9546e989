#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/backend.hpp"

namespace mandelscope::app {

// The user's choices that are no part of a scene.
struct Settings {
  static constexpr int kFormatVersion = 1;
  static constexpr double kNarrowestSideBar = 22;
  static constexpr double kWidestSideBar = 60;

  render::BackendKind backend = render::BackendKind::Auto;
  int device = 0;             // of a back end chosen by name
  int samples = 0;            // per pixel at rest; 0 for automatic
  bool shows_details = true;  // the corner panel
  bool shows_colours = false;
  bool shows_places = false;
  bool shows_formulas = false;
  bool shows_tour = false;
  bool shows_julia_preview = false;
  bool shows_orbit = false;
  bool shows_explanation = false;
  bool shows_axes = false;
  bool shows_scale_bar = false;
  bool shows_map = false;
  bool shows_periods = false;
  bool unfolds_details = false;  // of the corner panel
  bool keeps_unskewed = false;
  bool keeps_look = false;
  double morph_depth = 0.5;  // the share of the way to a minibrot
  int interface_percent = 100;
  double side_bar_ems = kNarrowestSideBar;
  Size window_size;                       // empty until the user has changed it
  std::vector<std::string> recent_files;  // newest first
  std::string folder;                     // where the last file dialog was

  std::vector<std::string> followed_hints;
  std::map<std::string, std::string> dialog_fields;  // as each was left

  void remember_file(const std::filesystem::path& path);
  bool operator==(const Settings&) const = default;
};

std::string settings_text(const Settings& settings);

// Throws InputError for damage, and for a later version of the format.
Settings parse_settings(std::string_view text);

}  // namespace mandelscope::app
