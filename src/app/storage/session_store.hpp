#pragma once

#include <filesystem>
#include <memory>

#include "app/messages.hpp"
#include "app/storage/settings.hpp"
#include "tour/timeline.hpp"

namespace mandelscope::app {

// What comes back at the next start.
struct Session {
  scene::Scene scene;
  Settings settings;
  std::shared_ptr<const tour::Timeline> tour;  // null for none

  bool operator==(const Session&) const = default;
};

class SessionStore {
 public:
  SessionStore(const std::filesystem::path& config_folder, const std::filesystem::path& state_folder);

  // Gives the defaults for what is missing. A damaged file is moved aside, and a message says where to.
  Session load(Messages& messages);
  // Writes only the parts that differ from `stored`, so that an idle instance never undoes another's changes.
  // Throws Failure.
  void save(const Session& session, const Session& stored) const;

 private:
  // Each is empty if its file is damaged and could not be moved, and so must not be written.
  std::filesystem::path settings_path_;
  std::filesystem::path scene_path_;
  std::filesystem::path tour_path_;
};

// A name that the user typed, as part of a file's name. Throws InputError if it is too long.
std::string file_stem_for(std::string name, const char* if_empty);

// Writes folder/stem+extension, or if that exists, the first free one of stem-2, stem-3 and so on.
std::filesystem::path write_new_file(const std::filesystem::path& folder, const std::string& stem,
                                     std::string_view extension, std::string_view bytes);

}  // namespace mandelscope::app
