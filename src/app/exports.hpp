#pragma once

#include "app/jobs.hpp"
#include "app/scene_document.hpp"
#include "app/storage/settings.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "formats/images/small_png.hpp"
#include "formats/own/scene_file.hpp"
#include "output/film/video_export.hpp"
#include "output/picture/estimate.hpp"

namespace mandelscope::app {

// The picture on screen without the interface, and the scene that it shows.
struct Capture {
  enum class State { Finished, Unfinished, Outdated };

  formats::Bitmap picture;
  scene::Scene scene;
  State state = State::Finished;
  std::vector<explain::Mark> marks;  // the overlays, which are not yet in the picture
};

// Writes screenshots, pictures and videos. Each is a job, and ends with a message.
class Exports {
 public:
  Exports(const Explorer& explorer, const LiveView& view, const SceneDocument& document, Settings& settings,
          Jobs& jobs, Messages& messages, std::filesystem::path screenshot_folder)
      : explorer_(explorer),
        view_(view),
        document_(document),
        settings_(settings),
        jobs_(jobs),
        messages_(messages),
        screenshot_folder_(std::move(screenshot_folder)) {}

  // Never overwrites a file.
  void save_screenshot(Capture capture);
  // Both throw at once if the job cannot be done.
  void start(const output::PictureJob& job);
  void start(const output::VideoJob& job);

  // A file in that folder that is named after the scene, and does not exist yet.
  std::filesystem::path suggested_path(const std::filesystem::path& folder, std::string_view extension) const;

  // The window's size and final iteration limit, which a file carries beside its scene.
  formats::PictureSettings picture_settings() const;
  // The settings of the last picture that was exported or opened again. A screenshot's do not count.
  const std::optional<formats::PictureSettings>& print() const { return print_; }
  void remember_print(const formats::PictureSettings& print);

 private:
  void start_rendering(const std::filesystem::path& path,
                       std::function<void(devices::Engine&, const Progress&)> render);

  const Explorer& explorer_;
  const LiveView& view_;
  const SceneDocument& document_;
  Settings& settings_;
  Jobs& jobs_;
  Messages& messages_;
  std::filesystem::path screenshot_folder_;
  std::optional<formats::PictureSettings> print_;
};

}  // namespace mandelscope::app
