#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/view/explorer.hpp"
#include "formats/document.hpp"

namespace mandelscope::app {

// The name of the scene on screen, and the file that saving it writes to.
class SceneDocument {
 public:
  explicit SceneDocument(const Explorer& explorer) : explorer_(explorer) {}

  // Only a scene file of our own that was read whole is ever written back.
  void note_opened(const std::filesystem::path& path, const formats::Document& document);
  // Another program's format or a palette is only a copy, and changes nothing here.
  void note_saved(const std::filesystem::path& path, const formats::PictureSettings& picture);
  // The scene on screen is now one with no file, such as a place of the gallery. The name may be empty.
  void start_anew(std::string name);

  // Empty for none. A scene with no file loses its name when the view leaves that place.
  std::string name() const;
  bool is_changed() const;
  // None unless the file is still as it was read or written.
  std::optional<std::filesystem::path> file_to_overwrite() const;
  // The settings of a print that the file holds.
  const formats::PictureSettings& picture() const { return picture_; }

  // "Seahorse* - zoom 2500".
  std::string title() const;
  // What its files are called unless the user says otherwise, without an extension.
  std::string file_stem() const;

 private:
  void attach(const std::filesystem::path& path, const formats::PictureSettings& picture);

  const Explorer& explorer_;
  std::string name_;
  scene::Scene original_;
  std::filesystem::path path_;
  std::filesystem::file_time_type written_;
  formats::PictureSettings picture_;
};

}  // namespace mandelscope::app
