#include "ui/dialogs/file_chooser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/storage/session_store.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_names.hpp"
#include "platform/folders.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_list.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

namespace fs = std::filesystem;

class FileChooser::FileDialog : public Dialog {
 public:
  FileDialog(FileChooser& chooser, std::string title, std::string name, std::string note,
             PathReceiver receive, bool shows_every_kind = false)
      : Dialog(std::move(title), 38),
        chooser_(chooser),
        saves_(!name.empty()),
        extension_(fs::path(name).extension()),
        name_(std::move(name)),
        note_(std::move(note)),
        receive_(std::move(receive)) {
    if (shows_every_kind) list_.show_every_kind();
    enter(chooser.usual_folder());
  }

 private:
  void draw() override {
    if (chip("Recent", shows_recent_)) {
      shows_recent_ = true;
      list_.show_files(chooser_.settings_.recent_files);
    }
    tooltip("The files that you opened or saved last");
    ImGui::SameLine();
    if (chip("Home", false)) enter(home_folder());
    tooltip("Your home folder");
    ImGui::SameLine();
    if (chip("Pictures", false)) enter(pictures_folder());
    tooltip("Your pictures folder");
    ImGui::SameLine();
    for (const fs::path& drive : drives()) {
      if (chip(drive.root_name().string().c_str(), false)) enter(drive);
      tooltip("The top of this drive");
      ImGui::SameLine();
    }
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize("New folder…").x -
                         2 * ImGui::GetStyle().FramePadding.x);
    if (button("New folder…", !shows_recent_)) ask_for_folder();
    tooltip("Makes a folder inside this one");
    wrapped_text(shows_recent_ ? "Recent files" : folder_.string(), kDimColour);
    ImGui::Separator();
    if (const std::optional<fs::path> clicked = list_.draw(folder_ / name_)) choose(*clicked);
    ImGui::Separator();
    list_.draw_filters();
    focus_next_field();
    text_field("Name", name_, "or a whole path");
    tooltip("A file in this folder, or a whole path");
    wrapped_text(note_, kDimColour);
    buttons(saves_ ? "Save" : "Open");
  }

  void ask_for_folder() {
    chooser_.dialogs_.push(name_dialog("New folder", "Create", "Fractals", [this](const std::string& name) {
      const fs::path folder = folder_ / app::file_stem_for(name, "Fractals");
      make_folder(folder);
      enter(folder);
    }));
  }

  void choose(const fs::path& path) {
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      if (!twice) enter(path);
      return;
    }
    folder_ = path.parent_path();
    const std::string name = path.filename().string();
    if (std::exchange(name_, name) == name && twice) confirm_after_drawing();
  }

  void confirm() override {
    if (name_.empty()) throw InputError("Choose a file, or type its name");
    fs::path path = typed_path(folder_, name_);
    if (fs::is_directory(path)) {
      name_.clear();
      return enter(path);
    }
    path = saves_ ? app::with_extension(path, extension_) : app::file_meant_by(path);
    chooser_.remember_folder_of(path);
    const auto finish = [this, path] {
      receive_(path);
      close();
    };
    saves_ ? chooser_.write_or_ask(path, finish) : finish();
  }

  void enter(const fs::path& folder) {
    folder_ = folder.lexically_normal();
    shows_recent_ = false;
    list_.show_folder(folder_);
  }

  FileChooser& chooser_;
  bool saves_;
  fs::path folder_;
  bool shows_recent_ = false;
  FileList list_{chooser_.jobs_, chooser_.api_};
  fs::path extension_;
  std::string name_;
  std::string note_;
  PathReceiver receive_;
};

void FileChooser::ask(std::string title, std::string suggested_name, std::string note, PathReceiver receive) {
  dialogs_.replace(std::make_unique<FileDialog>(*this, std::move(title), std::move(suggested_name),
                                                std::move(note), std::move(receive)));
}

void FileChooser::ask_for_field(std::string title, std::string suggested_name, PathReceiver receive) {
  const bool shows_every_kind = suggested_name.empty();
  dialogs_.push(std::make_unique<FileDialog>(*this, std::move(title), std::move(suggested_name), "",
                                             std::move(receive), shows_every_kind));
}

void FileChooser::write_or_ask(const fs::path& path, std::function<void()> write) {
  if (!fs::exists(path)) return write();
  dialogs_.push(question_dialog("Replace it?", fmt::format("{} already exists.", path.string()), "Replace",
                                std::move(write)));
}

fs::path FileChooser::usual_folder() const {
  std::error_code ignored;
  const fs::path last = settings_.folder;
  return fs::is_directory(last, ignored) ? last : fs::absolute(first_folder_, ignored);
}

fs::path typed_path(const fs::path& folder, const std::string& typed) {
  if (typed == "~") return home_folder();
  return typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder / without_path_quotes(typed);
}

}  // namespace mandelscope::ui
