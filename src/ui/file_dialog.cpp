#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "platform/folders.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"
#include "ui/workbench.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

struct FolderEntry {
  bool is_file = false;  // first, so that folders sort before files
  std::string sort_key;
  std::string name;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the generated comparisons with 0 for pointers
  auto operator<=>(const FolderEntry&) const = default;
};

std::vector<FolderEntry> list_folder(const fs::path& folder) {
  std::vector<FolderEntry> entries;
  if (folder.has_relative_path()) entries.push_back({.name = ".."});
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    std::string key = name;
    std::ranges::transform(key, key.begin(), [](unsigned char c) { return std::tolower(c); });
    if (!name.starts_with('.')) entries.push_back({!entry.is_directory(ignored), key, name});
  }
  std::ranges::sort(entries);
  return entries;
}

class FileDialog : public Dialog {
 public:
  FileDialog(std::string title, const fs::path& folder, std::string name, std::string note,
             PathReceiver receive)
      : Dialog(std::move(title), 34),
        saves_(!name.empty()),
        name_(std::move(name)),
        note_(std::move(note)),
        receive_(std::move(receive)) {
    enter(folder);
  }

 private:
  void draw(Workbench&) override {
    if (ImGui::Button("Home")) enter(home_folder());
    ImGui::SameLine();
    if (ImGui::Button("Pictures")) enter(pictures_folder());
    ImGui::SameLine();
    text(folder_.string(), kDimColour);
    draw_entries();
    focus_next_field();
    text_field("Name", name_, "or a whole path");
    wrapped_text(note_, kDimColour);
    buttons(saves_ ? "Save" : "Open");
  }

  void draw_entries() {
    ImGui::Separator();
    ImGui::BeginChild(folder_.c_str(), {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(16), em(4), em(18))});
    std::optional<FolderEntry> clicked;
    for (int i = 0; i < std::ssize(entries_); ++i) {
      const FolderEntry& entry = entries_[i];
      if (list_row(i, entry.name, entry.name == name_, entry.is_file ? kTextColour : kAccentColour))
        clicked = entry;
    }
    ImGui::EndChild();
    ImGui::Separator();
    if (!clicked) return;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (!clicked->is_file) {
      if (!twice) enter(folder_ / clicked->name);
    } else if (std::exchange(name_, clicked->name) == clicked->name && twice) {
      confirm_after_drawing();
    }
  }

  void confirm(Workbench& workbench) override {
    if (name_.empty()) throw InputError("Choose a file, or type its name");
    const fs::path path = typed_path(folder_, name_);
    if (fs::is_directory(path)) {
      name_.clear();
      return enter(path);
    }
    if (!saves_ && !fs::exists(path)) throw InputError(fmt::format("There is no {}", path.string()));
    workbench.app.settings().folder = path.parent_path().string();
    const auto finish = [this, path] {
      receive_(path);
      close();
    };
    saves_ ? write_or_ask(workbench, path, finish) : finish();
  }

  void enter(const fs::path& folder) {
    folder_ = folder.lexically_normal();
    entries_ = list_folder(folder_);
  }

  bool saves_;
  fs::path folder_;
  std::vector<FolderEntry> entries_;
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

fs::path usual_folder(Application& app) {
  std::error_code ignored;
  const fs::path last = app.settings().folder;
  return fs::is_directory(last, ignored) ? last : fs::absolute(app.options().screenshot_folder, ignored);
}

fs::path typed_path(const fs::path& folder, const std::string& typed) {
  if (typed == "~") return home_folder();
  return typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder / typed;
}

}  // namespace mandelscope
