#include "app/actions/file_actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "formats/open.hpp"
#include "formats/own/tour_file.hpp"
#include "formats/save.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_names.hpp"

namespace mandelscope::app {
namespace {

namespace fs = std::filesystem;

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

void FileActions::show_document(const formats::Document& document) {
  if (document.tour) {
    show_tour(formats::fitted_tour(document, explorer_.size()));
  } else if (document.shows_whole_set) {
    explorer_.go_to_whole_set(formats::applied_to(explorer_.scene(), document));
  } else {
    explorer_.go_to(formats::applied_to(explorer_.scene(), document));
  }
  if (document.scene) document_.start_anew(document.entry);
  if (!document.scene && document.palette) {
    const std::string name = document.entry.empty() ? document.palette->name : document.entry;
    studio_.keep_opened(name, document.look, *document.palette);
  }
  exports_.remember_print(document.picture);
  messages_.inform(document.entry.empty() ? fmt::format("Opened: {}", document.format)
                                          : fmt::format("Opened {}: {}", document.entry, document.format));
  messages_.inform_of(document.notes);
}

void FileActions::show_tour(scene::Tour tour) {
  tour_.set_tour(std::move(tour));
  tour_.seek(0);
  settings_.shows_tour = true;
}

void FileActions::restore_work(const Work& work) {
  if (work.kind == Work::Kind::Tour) return show_tour(work.tour);
  if (work.kind == Work::Kind::Look) return studio_.use_look(work.scene.look);
  if (work.kind == Work::Kind::Place) return visit("", work.scene);
  explorer_.go_to(explorer_.in_present_look(work.scene));
}

void FileActions::visit(const std::string& name, const scene::Scene& scene) {
  explorer_.visit(scene);
  document_.start_anew(name);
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

void FileActions::save_tour_as(const fs::path& path) {
  formats::save_tour(path, tour_.tour());
  settings_.remember_file(path);
  messages_.inform(fmt::format("Saved {}", path.string()));
}

formats::Document open_pasted(std::string_view text, std::string_view entry) {
  const std::string name = path_in(text.substr(0, text.find_last_not_of(" \r\n") + 1));
  if (name.empty()) throw InputError("The clipboard holds no text");
  std::error_code ignored;
  const fs::path path = without_path_quotes(name);
  return path.has_root_directory() && fs::is_regular_file(path, ignored) ? formats::open_file(path, entry)
                                                                         : formats::open_text(text, entry);
}

void FileActions::save_scene_as(const fs::path& path) {
  formats::PictureSettings picture = exports_.picture_settings();
  // A file that was set up for a print stays so.
  if (const formats::PictureSettings& print = document_.picture(); print.size && print.samples)
    picture = {print.size, print.samples, picture.iterations, print.dpi};
  const std::vector<std::string> notes = formats::save_scene(path, explorer_.scene(), picture);
  document_.note_saved(path, picture);
  settings_.remember_file(path);
  messages_.inform(fmt::format("Saved {}", path.string()));
  messages_.inform_of(notes);
}

}  // namespace mandelscope::app
