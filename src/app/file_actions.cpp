#include "app/file_actions.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "app/wording.hpp"
#include "formats/open.hpp"
#include "formats/save.hpp"
#include "formats/tour_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_names.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

// `render` gets an engine of its own, since each belongs to one thread.
void start_rendering(Application& app, const fs::path& path,
                     std::function<void(Engine&, const Progress&)> render) {
  app.jobs().start(
      Job::Kind::Export, path.filename().string(),
      [&app, path, render = std::move(render),
       options = app.view().status().engine](const Progress& progress) {
        const Stopwatch stopwatch;
        Engine engine(options);
        render(engine, progress);
        return [&app, path, seconds = stopwatch.seconds()] {
          app.messages().inform(fmt::format("Wrote {} in {}", path.string(), duration_text(seconds)));
        };
      });
}

// File managers copy a file as a URI, with %20 for a space. Other text comes back as it is.
std::string path_in(std::string_view text) {
  constexpr std::string_view kScheme = "file://";
  if (!text.starts_with(kScheme)) return std::string(text);
  std::string path;
  for (text.remove_prefix(kScheme.size()); !text.empty();) {
    auto byte = static_cast<unsigned char>(text.front());
    const bool escaped = text.size() >= 3 && byte == '%' &&
                         std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
    path += escaped ? static_cast<char>(byte) : text.front();
    text.remove_prefix(escaped ? 3 : 1);
  }
  return path;
}

}  // namespace

void show_document(Application& app, const Document& document) {
  if (document.tour) {
    show_tour(app, fitted_tour(document, app.explorer().size()));
  } else if (document.shows_whole_set) {
    app.explorer().go_to_whole_set(applied_to(app.scene(), document));
  } else {
    app.explorer().go_to(applied_to(app.scene(), document));
  }
  if (!document.scene && document.palette) {
    const std::string name = document.entry.empty() ? document.palette->name : document.entry;
    app.studio().keep_opened(name, document.look, *document.palette);
  }
  app.remember_print(document.picture);
  app.messages().inform(document.entry.empty()
                            ? fmt::format("Opened: {}", document.format)
                            : fmt::format("Opened {}: {}", document.entry, document.format));
  for (const std::string& note : document.notes) app.messages().inform(note);
}

void show_tour(Application& app, Tour tour) {
  app.tour().set_tour(std::move(tour));
  app.tour().seek(0);
  app.settings().shows_tour = true;
}

void restore_work(Application& app, const Work& work) {
  if (work.kind == Work::Kind::Tour) return show_tour(app, work.tour);
  if (work.kind == Work::Kind::Look) return app.studio().use_look(work.scene.look);
  if (work.kind == Work::Kind::Place) return app.explorer().visit(work.scene);
  app.explorer().go_to(app.explorer().in_present_look(work.scene));
}

bool has_extension(const fs::path& path) {
  const std::string ending = path.extension().string();
  return ending.size() > 1 && std::isalpha(static_cast<unsigned char>(ending[1])) != 0 &&
         std::ranges::all_of(ending.substr(1),
                             [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

fs::path with_extension(fs::path path, const fs::path& extension) {
  if (has_extension(path) || !path.has_filename() || names_device(path)) return path;
  return path.extension() == "." ? path.replace_extension(extension) : path += extension;
}

fs::path file_meant_by(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  std::vector<fs::path> fitting;
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), ignored)) {
    if (entry.path().stem() == path.filename() && entry.is_regular_file(ignored))
      fitting.push_back(entry.path());
  }
  if (fitting.empty()) throw InputError(fmt::format("There is no {}", path.string()));
  if (fitting.size() > 1)
    throw InputError(fmt::format("Several files are called {}: add the extension", path.filename().string()));
  return fitting.front();
}

void save_tour_as(Application& app, const fs::path& path) {
  save_tour(path, app.tour().tour());
  app.settings().remember_file(path);
  app.messages().inform(fmt::format("Saved {}", path.string()));
}

Document open_pasted(std::string_view text, std::string_view entry) {
  const std::string name = path_in(text.substr(0, text.find_last_not_of(" \r\n") + 1));
  if (name.empty()) throw InputError("The clipboard holds no text");
  std::error_code ignored;
  const fs::path path = without_path_quotes(name);
  return path.has_root_directory() && fs::is_regular_file(path, ignored) ? open_file(path, entry)
                                                                         : open_text(text, entry);
}

PictureSettings picture_settings(Application& app) {
  return {.size = app.explorer().size(), .iterations = app.view().final_limit()};
}

void save_scene_as(Application& app, const fs::path& path) {
  const std::vector<std::string> notes = save_scene(path, app.scene(), picture_settings(app));
  app.settings().remember_file(path);
  app.messages().inform(fmt::format("Saved {}", path.string()));
  for (const std::string& note : notes) app.messages().inform(note);
}

void save_screenshot(Application& app, Capture capture) {
  const std::time_t now = std::time(nullptr);
  const std::string stem = fmt::format("mandelscope-{:%Y%m%d-%H%M%S}", *std::localtime(&now));
  PictureSettings settings = picture_settings(app);
  if (capture.state != Capture::State::Finished) settings.iterations.reset();
  app.jobs().start(
      Job::Kind::Quiet, "Saving the screenshot",
      [&app, stem, settings, folder = app.options().screenshot_folder,
       capture = std::move(capture)](const Progress&) {
        const std::string png =
            encode_png(capture.picture.size, capture.picture.pixels, scene_text(capture.scene, settings));
        constexpr std::array kRemarks{"", ". The picture was not finished yet.",
                                      ". It shows the last view: the new one has no picture yet."};
        return [&app, message = fmt::format("Saved {}{}", write_new_file(folder, stem, ".png", png).string(),
                                            kRemarks.at(static_cast<std::size_t>(capture.state)))] {
          app.messages().inform(message);
        };
      });
}

void start_export(Application& app, const PictureJob& job) {
  check_job(job);
  app.remember_print({.size = job.size, .samples = job.samples, .dpi = job.dpi});
  app.settings().remember_file(job.path);
  start_rendering(app, job.path,
                  [job](Engine& engine, const Progress& progress) { export_picture(engine, job, progress); });
}

void start_export(Application& app, const VideoJob& job) {
  check_job(job);
  start_rendering(app, job.path,
                  [job](Engine& engine, const Progress& progress) { export_video(engine, job, progress); });
}

}  // namespace mandelscope
