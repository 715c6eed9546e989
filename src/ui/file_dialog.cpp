#include <algorithm>
#include <utility>

#include "platform/file_names.hpp"
#include "platform/folders.hpp"
#include "ui/dialogs.hpp"
#include "ui/file_list.hpp"
#include "ui/widgets.hpp"
#include "ui/workbench.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

class FileDialog : public Dialog {
 public:
  FileDialog(std::string title, const fs::path& folder, std::string name, std::string note,
             PathReceiver receive, bool shows_every_kind = false)
      : Dialog(std::move(title), 38),
        saves_(!name.empty()),
        extension_(fs::path(name).extension()),
        name_(std::move(name)),
        note_(std::move(note)),
        receive_(std::move(receive)) {
    if (shows_every_kind) list_.show_every_kind();
    enter(folder);
  }

 private:
  void draw(Workbench& workbench) override {
    if (chip("Recent", shows_recent_)) {
      shows_recent_ = true;
      list_.show_files(workbench.app.settings().recent_files);
    }
    ImGui::SameLine();
    if (chip("Home", false)) enter(home_folder());
    ImGui::SameLine();
    if (chip("Pictures", false)) enter(pictures_folder());
    ImGui::SameLine();
    for (const fs::path& drive : drives()) {
      if (chip(drive.root_name().string().c_str(), false)) enter(drive);
      ImGui::SameLine();
    }
    if (shows_recent_)
      ImGui::NewLine();
    else
      text(folder_.string(), kDimColour);
    ImGui::Separator();
    if (const std::optional<fs::path> clicked = list_.draw(workbench, folder_ / name_)) choose(*clicked);
    ImGui::Separator();
    list_.draw_filters();
    focus_next_field();
    text_field("Name", name_, "or a whole path");
    wrapped_text(note_, kDimColour);
    buttons(saves_ ? "Save" : "Open");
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

  void confirm(Workbench& workbench) override {
    if (name_.empty()) throw InputError("Choose a file, or type its name");
    fs::path path = typed_path(folder_, name_);
    if (fs::is_directory(path)) {
      name_.clear();
      return enter(path);
    }
    path = saves_ ? with_extension(path, extension_) : file_meant_by(path);
    workbench.app.settings().folder = path.parent_path().string();
    const auto finish = [this, path] {
      receive_(path);
      close();
    };
    saves_ ? write_or_ask(workbench, path, finish) : finish();
  }

  void enter(const fs::path& folder) {
    folder_ = folder.lexically_normal();
    shows_recent_ = false;
    list_.show_folder(folder_);
  }

  bool saves_;
  fs::path folder_;
  bool shows_recent_ = false;
  FileList list_;
  fs::path extension_;
  std::string name_;
  std::string note_;
  PathReceiver receive_;
};

}  // namespace

std::unique_ptr<Dialog> file_dialog(Application& app, std::string title, std::string suggested_name,
                                    std::string note, PathReceiver receive) {
  return std::make_unique<FileDialog>(std::move(title), usual_folder(app), std::move(suggested_name),
                                      std::move(note), std::move(receive));
}

std::unique_ptr<Dialog> any_file_dialog(Application& app, std::string title, PathReceiver receive) {
  return std::make_unique<FileDialog>(std::move(title), usual_folder(app), "", "", std::move(receive), true);
}

fs::path usual_folder(Application& app) {
  std::error_code ignored;
  const fs::path last = app.settings().folder;
  return fs::is_directory(last, ignored) ? last : fs::absolute(app.options().screenshot_folder, ignored);
}

fs::path typed_path(const fs::path& folder, const std::string& typed) {
  if (typed == "~") return home_folder();
  return typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder / without_path_quotes(typed);
}

}  // namespace mandelscope
