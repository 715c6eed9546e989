#include "app/storage/session_store.hpp"

#include <fmt/format.h>

#include "formats/own/tour_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_names.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::app {
namespace {

namespace fs = std::filesystem;

void set_aside(fs::path& path, std::string_view reason, Messages& messages) {
  std::error_code error;
  fs::path aside = path.string() + ".damaged";
  for (int number = 2; fs::exists(aside, error); ++number)
    aside = fmt::format("{}.damaged-{}", path.string(), number);
  fs::rename(path, aside, error);
  const std::string outcome =
      error ? "It is left as it is." : fmt::format("It is now {}.", aside.filename().string());
  messages.complain(fmt::format("Cannot use {}: {}. {}", path.string(), reason, outcome));
  if (error) path.clear();
}

template <typename Value>
Value load_part(fs::path& path, Value (*parse)(std::string_view), Messages& messages) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return {};
  try {
    return parse(read_file(path, formats::kMaxTextBytes));
  } catch (const InputError& error) {
    set_aside(path, error.what(), messages);
    return {};
  }
}

std::shared_ptr<const tour::Timeline> parse_timeline(std::string_view text) {
  return std::make_shared<const tour::Timeline>(formats::parse_tour(text));
}

void save_part(const fs::path& path, std::string_view text) {
  if (path.empty()) return;
  make_folder(path.parent_path());
  write_file(path, text);
}

}  // namespace

SessionStore::SessionStore(const fs::path& config_folder, const fs::path& state_folder)
    : settings_path_(config_folder / "settings.toml"),
      scene_path_(state_folder / fmt::format("last{}", formats::kSceneExtension)),
      tour_path_(state_folder / fmt::format("last{}", formats::kTourExtension)) {}

Session SessionStore::load(Messages& messages) {
  return {load_part(scene_path_, formats::parse_scene, messages),
          load_part(settings_path_, parse_settings, messages),
          load_part(tour_path_, parse_timeline, messages)};
}

void SessionStore::save(const Session& session, const Session& stored) const {
  if (session.scene != stored.scene) save_part(scene_path_, formats::scene_text(session.scene));
  if (session.settings != stored.settings) save_part(settings_path_, settings_text(session.settings));
  if (session.tour == stored.tour || tour_path_.empty()) return;
  if (session.tour) {
    make_folder(tour_path_.parent_path());
    formats::save_tour(tour_path_, session.tour->tour());
  } else {
    fs::remove(tour_path_);
  }
}

std::string file_stem_for(std::string name, const char* if_empty) {
  constexpr std::size_t kMaxBytes = 200;
  if (name.size() > kMaxBytes) throw InputError(fmt::format("A name is limited to {} bytes", kMaxBytes));
  name.erase(0, name.find_first_not_of(". "));
  return name.empty() ? if_empty : allowed_file_stem(name);
}

fs::path write_new_file(const fs::path& folder, const std::string& stem, std::string_view extension,
                        std::string_view bytes) {
  make_folder(folder);
  for (int number = 1;; ++number) {
    fs::path path =
        folder / fmt::format("{}{}{}", stem, number == 1 ? "" : fmt::format("-{}", number), extension);
    try {
      write_file(path, bytes, Overwrite::Never);
      return path;
    } catch (const FileExists&) {
      continue;
    }
  }
}

}  // namespace mandelscope::app
