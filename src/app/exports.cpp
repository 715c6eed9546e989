#include "app/exports.hpp"

#include <fmt/chrono.h>

#include <array>

#include "app/storage/session_store.hpp"
#include "app/wording.hpp"
#include "output/picture/overlay_painter.hpp"

namespace mandelscope::app {

void Exports::remember_print(const formats::PictureSettings& print) {
  if (print.size && print.samples) print_ = print;
}

// `render` gets an engine of its own, since each belongs to one thread.
void Exports::start_rendering(const std::filesystem::path& path,
                              std::function<void(devices::Engine&, const Progress&)> render) {
  jobs_.start(
      Job::Kind::Export, path.filename().string(),
      [this, path, render = std::move(render), options = view_.status().engine](const Progress& progress) {
        const Stopwatch stopwatch;
        devices::Engine engine(options);
        render(engine, progress);
        return [this, path, seconds = stopwatch.seconds()] {
          messages_.inform(fmt::format("Wrote {} in {}", path.string(), duration_text(seconds)));
        };
      });
}

formats::PictureSettings Exports::picture_settings() const {
  return {.size = explorer_.size(), .iterations = view_.final_limit()};
}

std::filesystem::path Exports::suggested_path(const std::filesystem::path& folder,
                                              std::string_view extension) const {
  const std::string stem = document_.file_stem();
  std::filesystem::path path = folder / fmt::format("{}{}", stem, extension);
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(path, ignored); ++number)
    path = folder / fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

void Exports::save_screenshot(Capture capture) {
  const std::time_t now = std::time(nullptr);
  const std::string stem =
      fmt::format("{}-{:%Y%m%d-%H%M%S}", document_.name().empty() ? "mandelscope" : document_.file_stem(),
                  *std::localtime(&now));
  formats::PictureSettings settings = picture_settings();
  if (capture.state != Capture::State::Finished) settings.iterations.reset();
  jobs_.start(
      Job::Kind::Quiet, "Saving the screenshot",
      [this, stem, settings, folder = screenshot_folder_,
       capture = std::move(capture)](const Progress&) mutable {
        output::OverlayPainter(capture.marks, {})
            .paint(Region::whole(capture.picture.size), capture.picture.pixels);
        const std::string png = formats::encode_png(capture.picture.size, capture.picture.pixels,
                                                    formats::scene_text(capture.scene, settings));
        constexpr std::array kRemarks{"", ". The picture was not finished yet.",
                                      ". It shows the last view: the new one has no picture yet."};
        return [this, message = fmt::format("Saved {}{}", write_new_file(folder, stem, ".png", png).string(),
                                            kRemarks.at(static_cast<std::size_t>(capture.state)))] {
          messages_.inform(message);
        };
      });
}

void Exports::start(const output::PictureJob& job) {
  output::check_job(job);
  remember_print({.size = job.size, .samples = job.samples, .dpi = job.dpi});
  settings_.remember_file(job.path);
  start_rendering(job.path, [job](devices::Engine& engine, const Progress& progress) {
    output::export_picture(engine, job, progress);
  });
}

void Exports::start(const output::VideoJob& job) {
  output::check_job(job);
  start_rendering(job.path, [job](devices::Engine& engine, const Progress& progress) {
    output::export_video(engine, job, progress);
  });
}

}  // namespace mandelscope::app
