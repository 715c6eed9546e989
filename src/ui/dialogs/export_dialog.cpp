#include "ui/dialogs/export_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/wording.hpp"
#include "formats/text/numbers.hpp"
#include "scene/view/limits.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr std::array kSampleChoices{scene::kAutomaticSamples, 1, 4, 9, 16, 64};

int parse_side(const std::string& text) {
  return static_cast<int>(std::min<std::uint64_t>(formats::parse_count(text), scene::kMaxPictureSide + 1));
}

}  // namespace

ExportDialog::ExportDialog(app::Exports& exports, FileChooser& chooser, const char* memory_name,
                           std::string title, std::vector<Format> formats, Size size, int samples)
    : Dialog(std::move(title), 30),
      exports_(exports),
      chooser_(chooser),
      memory_(chooser.settings(), memory_name),
      formats_(std::move(formats)) {
  set_size(size);
  set_samples(samples);
  memory_.keep("width", width_);
  memory_.keep("height", height_);
  // A dialog that does not start at Automatic does not offer it.
  memory_.keep("samples", samples_, std::min(samples_, 1), kSampleChoices.size() - 1);
  memory_.keep("format", format_, 0, static_cast<int>(formats_.size()) - 1);
  path_ = exports.suggested_path(chooser.usual_folder(), format().extension).filename().string();
}

bool ExportDialog::draw_width() {
  const bool changed = text_field("Width", width_);
  tooltip("In pixels");
  return changed;
}

bool ExportDialog::draw_height() {
  const bool changed = text_field("Height", height_);
  tooltip("In pixels");
  return changed;
}

void ExportDialog::draw_samples(bool offers_automatic) {
  constexpr std::array kNames{"Automatic", "1 (fastest)", "4", "9", "16", "64 (smoothest)"};
  const int first = offers_automatic ? 0 : 1;
  int index = samples_ - first;
  if (choice("Anti-aliasing", index, std::span(kNames).subspan(first))) samples_ = first + index;
  tooltip("How many samples are averaged in each pixel. More is smoother, and slower");
}

void ExportDialog::draw_file() {
  memory_.store();
  std::vector<const char*> names(formats_.size());
  std::ranges::transform(formats_, names.begin(), &Format::name);
  if (choice("Format", format_, names))
    path_ = app::with_extension(path_, format().extension).replace_extension(format().extension).string();
  tooltip("The kind of file");
  focus_next_field();
  if (text_field("File", path_)) follow_extension();
  tooltip("A name in the folder below, or a whole path");
  field_label("In the folder");
  const std::filesystem::path folder = typed_path(chooser_.usual_folder(), path_).parent_path();
  wrapped_text(folder.has_filename() ? folder.filename().string() : folder.string());
  tooltip(folder.string());
  field_label("");
  const bool asks = button("Choose the file…");
  tooltip("Its folder and its name");
  if (!asks) return;
  chooser_.ask_for_field("Choose the file",
                         app::with_extension(path_, format().extension).filename().string(),
                         [this](const std::filesystem::path& path) {
                           path_ = path.filename().string();  // the chooser remembers its folder
                           approved_path_ = path;
                           follow_extension();
                         });
}

Size ExportDialog::typed_size() const {
  return {parse_side(width_), parse_side(height_)};
}

void ExportDialog::set_size(Size size) {
  set_width(size.width);
  set_height(size.height);
}

int ExportDialog::samples() const {
  return kSampleChoices.at(samples_);
}

void ExportDialog::set_samples(int samples) {
  samples_ = static_cast<int>(std::lower_bound(kSampleChoices.begin(), kSampleChoices.end() - 1, samples) -
                              kSampleChoices.begin());
}

void ExportDialog::follow_extension() {
  const std::filesystem::path extension = std::filesystem::path(path_).extension();
  if (extension == format().extension || !app::has_extension(path_)) return;
  const auto found =
      std::ranges::find_if(formats_, [&](const Format& each) { return extension == each.extension; });
  format_ = found == formats_.end() ? 0 : static_cast<int>(found - formats_.begin());
}

}  // namespace mandelscope::ui
