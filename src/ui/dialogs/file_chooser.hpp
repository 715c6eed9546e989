#pragma once

#include <filesystem>
#include <functional>

#include "app/jobs.hpp"
#include "app/storage/settings.hpp"
#include "gl/api.hpp"
#include "ui/dialogs/dialog.hpp"

namespace mandelscope::ui {

using PathReceiver = std::function<void(const std::filesystem::path&)>;

// Asks the user for a file, and remembers its folder for the next time.
class FileChooser {
 public:
  FileChooser(DialogStack& dialogs, app::Settings& settings, app::Jobs& jobs, const gl::Api& api,
              std::filesystem::path first_folder)
      : dialogs_(dialogs),
        settings_(settings),
        jobs_(jobs),
        api_(api),
        first_folder_(std::move(first_folder)) {}

  // With no name to suggest, the file must exist; otherwise a name typed without an extension gets the
  // suggested one's. The receiver may throw, which keeps the dialog open.
  void ask(std::string title, std::string suggested_name, std::string note, PathReceiver receive);
  // The same, for a field of the dialog that is open. It lists files of every kind if it suggests no name.
  void ask_for_field(std::string title, std::string suggested_name, PathReceiver receive);
  // Calls `write` at once if nothing has that path, and otherwise after asking.
  void write_or_ask(const std::filesystem::path& path, std::function<void()> write);

  app::Settings& settings() const { return settings_; }
  // Where its dialogs start.
  std::filesystem::path usual_folder() const;
  void remember_folder_of(const std::filesystem::path& path) {
    settings_.folder = path.parent_path().string();
  }

 private:
  class FileDialog;

  DialogStack& dialogs_;
  app::Settings& settings_;
  app::Jobs& jobs_;
  const gl::Api& api_;
  std::filesystem::path first_folder_;
};

// A path as people type it: ~ is the home folder, and a relative one starts in `folder`.
std::filesystem::path typed_path(const std::filesystem::path& folder, const std::string& typed);

}  // namespace mandelscope::ui
