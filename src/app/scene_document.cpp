#include "app/scene_document.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "base/text.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_names.hpp"

namespace mandelscope::app {
namespace {

constexpr std::string_view kFraktalerEnding = ".f3";

bool is_own_scene_file(const std::filesystem::path& path) {
  const std::string name = lower_case(path.filename().string());
  return name.ends_with(formats::kSceneExtension) || (name.ends_with(".toml") && !name.ends_with(".f3.toml"));
}

std::string name_of_file(const std::filesystem::path& path) {
  const std::filesystem::path stem = path.stem();
  return (stem.extension() == kFraktalerEnding ? stem.stem() : stem).string();
}

}  // namespace

void SceneDocument::start_anew(std::string name) {
  name_ = std::move(name);
  original_ = explorer_.scene();
  path_.clear();
  picture_ = {};
}

void SceneDocument::attach(const std::filesystem::path& path, const formats::PictureSettings& picture) {
  std::error_code ignored;
  path_ = full_path(path);
  written_ = std::filesystem::last_write_time(path_, ignored);
  picture_ = picture;
}

void SceneDocument::note_opened(const std::filesystem::path& path, const formats::Document& document) {
  if (!document.scene) return;
  start_anew(document.entry.empty() ? name_of_file(path) : document.entry);
  if (!document.is_own_scene || !document.notes.empty() || document.tour || !is_own_scene_file(path)) return;
  attach(path, document.picture);
  original_ = *document.scene;  // flags may have changed it already
}

void SceneDocument::note_saved(const std::filesystem::path& path, const formats::PictureSettings& picture) {
  if (!is_own_scene_file(path)) return;
  start_anew(name_of_file(path));
  attach(path, picture);
}

std::string SceneDocument::name() const {
  constexpr double kSamePlaceOctaves = 6;
  const scene::Scene& scene = explorer_.scene();
  const bool holds = name_.empty() || !path_.empty() ||
                     (scene.fractal == original_.fractal &&
                      scene::are_near(original_.view, scene.view, explorer_.size(), kSamePlaceOctaves));
  return holds ? name_ : "";
}

bool SceneDocument::is_changed() const {
  // Opening the export dialog records a contrast, which is no change of the user's.
  scene::Scene now = explorer_.scene();
  now.contrast_record = original_.contrast_record;
  return now != original_;
}

std::optional<std::filesystem::path> SceneDocument::file_to_overwrite() const {
  std::error_code ignored;
  if (path_.empty() || std::filesystem::last_write_time(path_, ignored) != written_) return std::nullopt;
  return path_;
}

std::string SceneDocument::title() const {
  const std::string own = name();
  const std::string summary = summary_of(explorer_.scene());
  return own.empty() ? summary : fmt::format("{}{} - {}", own, is_changed() ? "*" : "", summary);
}

std::string SceneDocument::file_stem() const {
  const std::string own = name();
  return own.empty() ? "mandelscope-" + scene::zoom_text(explorer_.scene().view.zoom)
                     : allowed_file_stem(own);
}

}  // namespace mandelscope::app
