#pragma once

#include "app/explorer.hpp"
#include "app/jobs.hpp"
#include "app/live_view.hpp"
#include "app/settings.hpp"
#include "formats/scene_file.hpp"
#include "image/small_png.hpp"
#include "output/picture/estimate.hpp"
#include "output/video/video_export.hpp"

namespace mandelscope {

// The picture on screen without the interface, and the scene that it shows.
struct Capture {
  enum class State { Finished, Unfinished, Outdated };

  Bitmap picture;
  Scene scene;
  State state = State::Finished;
};

// Writes screenshots, pictures and videos. Each is a job, and ends with a message.
class Exports {
 public:
  Exports(const Explorer& explorer, const LiveView& view, Settings& settings, Jobs& jobs, Messages& messages,
          std::filesystem::path screenshot_folder)
      : explorer_(explorer),
        view_(view),
        settings_(settings),
        jobs_(jobs),
        messages_(messages),
        screenshot_folder_(std::move(screenshot_folder)) {}

  // Never overwrites a file.
  void save_screenshot(Capture capture);
  // Both throw at once if the job cannot be done.
  void start(const PictureJob& job);
  void start(const VideoJob& job);

  // The window's size and final iteration limit, which a file carries beside its scene.
  PictureSettings picture_settings() const;
  // The settings of the last picture that was exported or opened again. A screenshot's do not count.
  const std::optional<PictureSettings>& print() const { return print_; }
  void remember_print(const PictureSettings& print);

 private:
  void start_rendering(const std::filesystem::path& path,
                       std::function<void(Engine&, const Progress&)> render);

  const Explorer& explorer_;
  const LiveView& view_;
  Settings& settings_;
  Jobs& jobs_;
  Messages& messages_;
  std::filesystem::path screenshot_folder_;
  std::optional<PictureSettings> print_;
};

}  // namespace mandelscope
