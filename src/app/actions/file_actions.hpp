#pragma once

#include "app/exports.hpp"
#include "app/studio.hpp"
#include "app/view/tour_player.hpp"
#include "formats/document.hpp"

namespace mandelscope::app {

// The user's commands that open and save scenes and tours. Each ends with a message.
class FileActions {
 public:
  FileActions(Explorer& explorer, SceneDocument& document, TourPlayer& tour, Studio& studio, Exports& exports,
              Settings& settings, Messages& messages)
      : explorer_(explorer),
        document_(document),
        tour_(tour),
        studio_(studio),
        exports_(exports),
        settings_(settings),
        messages_(messages) {}

  // Shows what was opened, and says what was left out.
  void show_document(const formats::Document& document);
  // Replaces the window's tour, which its Undo brings back, and opens its panel.
  void show_tour(scene::Tour tour);
  // Brings back a draft. Faulty text is for the formula editor alone.
  void restore_work(const Work& work);
  // Goes to a bookmark or a place of the gallery, whose name the scene takes.
  void visit(const std::string& name, const scene::Scene& scene);

  void save_scene_as(const std::filesystem::path& path);
  void save_tour_as(const std::filesystem::path& path);

 private:
  Explorer& explorer_;
  SceneDocument& document_;
  TourPlayer& tour_;
  Studio& studio_;
  Exports& exports_;
  Settings& settings_;
  Messages& messages_;
};

// The ends of "zoom 1.5e10" and "St. Mary" are no extensions.
bool has_extension(const std::filesystem::path& path);
// A name that the user typed to save under, with that extension unless it has one.
std::filesystem::path with_extension(std::filesystem::path path, const std::filesystem::path& extension);
// The file that a name typed to open means, with or without its extension. Throws InputError unless there is
// one.
std::filesystem::path file_meant_by(const std::filesystem::path& path);

// The text of the clipboard: a scene, a palette, coordinates or the name of a file.
// Throws InputError if it is none of these.
formats::Document open_pasted(std::string_view text, std::string_view entry);

}  // namespace mandelscope::app
