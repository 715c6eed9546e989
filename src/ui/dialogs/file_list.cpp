#include "ui/dialogs/file_list.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "app/storage/thumbnails.hpp"
#include "formats/extensions.hpp"
#include "formats/text/text.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr std::array kFileKinds{"All that Mandelscope knows", "Pictures", "Places, formulas and tours",
                                "Palettes", "All files"};
// The extensions of the three kinds in the middle.
constexpr std::array<std::span<const std::string_view>, 3> kKindExtensions{
    formats::kPictureExtensions, formats::kPlaceExtensions, formats::kPaletteExtensions};

bool is_of_kind(const std::string& lower_case_name, std::size_t kind) {
  if (kind == kFileKinds.size() - 1) return true;
  const std::size_t dot = lower_case_name.rfind('.');
  if (dot == std::string::npos) return false;
  const auto lists_it = [&](std::span<const std::string_view> extensions) {
    return std::ranges::count(extensions, std::string_view(lower_case_name).substr(dot)) > 0;
  };
  return kind == 0 ? std::ranges::any_of(kKindExtensions, lists_it) : lists_it(kKindExtensions.at(kind - 1));
}

}  // namespace

void FileList::add(std::string name, const std::filesystem::path& path, bool is_file) {
  std::string key = lower_case(name);
  rows_.push_back({is_file, std::move(name), std::move(key), path});
}

void FileList::show_folder(const std::filesystem::path& folder) {
  rows_.clear();
  std::error_code ignored;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.')) add(name, entry.path(), !entry.is_directory(ignored));
  }
  std::ranges::sort(rows_, {},
                    [](const Row& row) { return std::tie(row.is_file, row.lower_case_name, row.name); });
  if (folder.has_relative_path()) rows_.insert(rows_.begin(), {.name = "..", .path = folder / ".."});
  search_.clear();
  filter();
}

void FileList::show_files(std::span<const std::string> paths) {
  rows_.clear();
  std::error_code ignored;
  for (const std::string& path : paths) {
    if (std::filesystem::exists(path, ignored)) add(path, path, true);
  }
  filter();
}

void FileList::filter() {
  const std::string wanted = lower_case(search_);
  shown_.clear();
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const Row& row = rows_[index];
    if (row.lower_case_name.find(wanted) != std::string::npos &&
        (!row.is_file || is_of_kind(row.lower_case_name, kind_)))
      shown_.push_back(index);
  }
  scrolls_to_top_ = true;
}

void FileList::show_every_kind() {
  kind_ = kFileKinds.size() - 1;
}

void FileList::draw_filters() {
  const bool has_new_kind = choice("Show", kind_, kFileKinds);
  tooltip("Which kinds of file are listed");
  if (text_field("Search", search_, "part of a name") || has_new_kind) filter();
  tooltip("Lists only the names that have these letters");
}

std::optional<std::filesystem::path> FileList::draw(const std::filesystem::path& chosen) {
  ImGui::BeginChild("files", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(21), em(4), em(24))});
  if (std::exchange(scrolls_to_top_, false)) ImGui::SetScrollY(0);
  if (shown_.empty()) text("Nothing here", kDimColour);
  std::optional<std::filesystem::path> clicked;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(shown_.size())); clipper.Step();) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const Row& row = rows_[shown_[index]];
      if (draw_row(row, row.path == chosen)) clicked = row.path;
    }
  }
  ImGui::EndChild();
  return clicked;
}

bool FileList::draw_row(const Row& row, bool is_chosen) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 extent(em(4), em(2.25F));
  ImGui::PushID(&row);
  const bool clicked = control(
      row.name, ImGui::Selectable("##row", is_chosen, ImGuiSelectableFlags_AllowDoubleClick, {0, extent.y}));
  ImGui::PopID();
  tooltip(row.is_file        ? "Double-click to choose it"
          : row.name == ".." ? "Goes up to the folder that holds this one"
                             : "Opens this folder");
  if (!ImGui::IsItemVisible()) return clicked;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const Size pixels{static_cast<int>(extent.x * scale), static_cast<int>(extent.y * scale)};
  if (!row.is_file) {
    const ImU32 colour = ImGui::GetColorU32(ImGuiCol_TabActive);
    list.AddRectFilled({low.x + em(1.1F), low.y + em(0.45F)}, {low.x + em(1.9F), low.y + em(0.7F)}, colour);
    list.AddRectFilled({low.x + em(1.1F), low.y + em(0.7F)}, {low.x + em(2.9F), low.y + em(1.8F)}, colour);
  } else if (const PictureTexture* texture = thumbnail(row.path, pixels)) {
    list.AddImageRounded(imgui_texture(texture->id()), low, {low.x + extent.x, low.y + extent.y}, {0, 0},
                         {1, 1}, IM_COL32_WHITE, em(0.2F));
  }
  list.AddText({low.x + em(4.6F), low.y + em(0.6F)}, row.is_file ? kTextColour : kAccentColour,
               drawable(row.name).c_str());
  return clicked;
}

const PictureTexture* FileList::thumbnail(const std::filesystem::path& path, Size size) {
  if (const auto known = thumbnails_->of_file.find(path); known != thumbnails_->of_file.end())
    return known->second ? &*known->second : nullptr;
  if (std::exchange(thumbnails_->is_busy, true)) return nullptr;
  jobs_.start(app::Job::Kind::Background, "Drawing a thumbnail",
              [&api = api_, owner = std::weak_ptr(thumbnails_), path, size](const Progress& progress) {
                return [&api, owner, path, bitmap = app::thumbnail_of_file(path, size, progress)] {
                  constexpr std::size_t kMostKept = 500;  // many screens of rows, in a few MB
                  const std::shared_ptr<Thumbnails> thumbnails = owner.lock();
                  if (!thumbnails) return;
                  thumbnails->is_busy = false;
                  if (thumbnails->of_file.size() >= kMostKept) thumbnails->of_file.clear();
                  std::optional<PictureTexture>& texture = thumbnails->of_file[path];
                  if (bitmap)
                    texture.emplace(api, PictureTexture::Alpha::Ignored).upload(bitmap->size, bitmap->pixels);
                };
              });
  return nullptr;
}

}  // namespace mandelscope::ui
