#pragma once

#include "app/application.hpp"
#include "formats/document.hpp"
#include "output/video/video_export.hpp"

// The user's commands that read and write files. Slow parts run as jobs, and each ends with a message.
namespace mandelscope {

// Shows what was opened, and says what was left out.
void show_document(Application& app, const Document& document);

// Takes the place of the window's tour, which its Undo brings back, and opens its panel.
void show_tour(Application& app, Tour tour);
void save_tour_as(Application& app, const std::filesystem::path& path);

// Brings back a draft. Faulty text is for the formula editor alone.
void restore_work(Application& app, const Work& work);

// The ends of "zoom 1.5e10" and "St. Mary" are no extensions.
bool has_extension(const std::filesystem::path& path);
// A name that the user typed to save under, with that extension unless it has one.
std::filesystem::path with_extension(std::filesystem::path path, const std::filesystem::path& extension);
// The file that a name typed to open means, with or without its extension. Throws InputError unless there is
// one.
std::filesystem::path file_meant_by(const std::filesystem::path& path);

// The text of the clipboard: a scene, a palette, coordinates or the name of a file.
// Throws InputError if it is none of these.
Document open_pasted(std::string_view text, std::string_view entry);

// The scene with what the window made of it, as files carry it.
PictureSettings picture_settings(Application& app);

void save_scene_as(Application& app, const std::filesystem::path& path);
// The picture on screen without the interface, and the scene that it shows.
struct Capture {
  enum class State { Finished, Unfinished, Outdated };

  Bitmap picture;
  Scene scene;
  State state = State::Finished;
};

// Never overwrites a file.
void save_screenshot(Application& app, Capture capture);

// Both throw at once if the job cannot be done.
void start_export(Application& app, const PictureJob& job);
void start_export(Application& app, const VideoJob& job);

}  // namespace mandelscope
