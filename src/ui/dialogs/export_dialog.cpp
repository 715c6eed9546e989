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

ExportDialog::ExportDialog(app::Exports& exports, FileChooser& chooser, const scene::Scene& scene,
                           std::string title, std::vector<Format> formats, Size size)
    : Dialog(std::move(title), 30), exports_(exports), chooser_(chooser), formats_(std::move(formats)) {
  set_size(size);
  set_samples(output::kDefaultSamples);
  path_ = (chooser.usual_folder() /
           fmt::format("mandelscope-{}{}", scene::zoom_text(scene.view.zoom), formats_[0].extension))
              .string();
}

bool ExportDialog::draw_width() {
  return text_field("Width", width_);
}

bool ExportDialog::draw_height() {
  return text_field("Height", height_);
}

void ExportDialog::draw_samples(bool offers_automatic) {
  constexpr std::array kNames{"Automatic", "1 (fastest)", "4", "9", "16", "64 (smoothest)"};
  const int first = offers_automatic ? 0 : 1;
  int index = samples_ - first;
  if (choice("Samples", index, std::span(kNames).subspan(first))) samples_ = first + index;
  tooltip("Samples averaged in each pixel");
}

void ExportDialog::draw_file() {
  std::vector<const char*> names(formats_.size());
  std::ranges::transform(formats_, names.begin(), &Format::name);
  if (choice("Format", format_, names))
    path_ = app::with_extension(path_, format().extension).replace_extension(format().extension).string();
  focus_next_field();
  if (text_field("File", path_)) follow_extension();
  tooltip(path_);
  field_label("");
  if (!button("Choose the file…")) return;
  chooser_.ask_for_field("Choose the file",
                         app::with_extension(path_, format().extension).filename().string(),
                         [this](const std::filesystem::path& path) {
                           path_ = path.string();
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
