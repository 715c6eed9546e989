#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/export_estimator.hpp"
#include "app/view/crop_frame.hpp"
#include "app/wording.hpp"
#include "formats/images/picture_writer.hpp"
#include "formats/text/numbers.hpp"
#include "scene/whole_set.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/shell/overlays.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr double kMillimetresPerInch = 25.4;

struct SizePreset {
  enum class Unit { WindowShape, Pixels, Millimetres };

  const char* name;
  Unit unit;
  double width = 0;
  double height = 0;  // in the window's shape, 0 is its own
};

using Unit = SizePreset::Unit;
constexpr std::array kSizePresets = std::to_array<SizePreset>({
    {"As the window", Unit::WindowShape},
    {"4K, as framed on screen", Unit::WindowShape, 0, 2160},
    {"8K, as framed on screen", Unit::WindowShape, 0, 4320},
    {"Full HD screen", Unit::Pixels, 1920, 1080},
    {"4K screen", Unit::Pixels, 3840, 2160},
    {"Phone", Unit::Pixels, 1440, 3120},
    {"Square", Unit::Pixels, 4096, 4096},
    {"A4 print", Unit::Millimetres, 297, 210},
    {"A3 print", Unit::Millimetres, 420, 297},
    {"A2 print", Unit::Millimetres, 594, 420},
    {"A1 print", Unit::Millimetres, 841, 594},
    {"A0 print", Unit::Millimetres, 1189, 841},
    {"40 × 30 cm", Unit::Millimetres, 400, 300},
    {"70 × 50 cm", Unit::Millimetres, 700, 500},
    {"Letter print", Unit::Millimetres, 279.4, 215.9},
    {"Tabloid print", Unit::Millimetres, 431.8, 279.4},
    {"24 × 18 in", Unit::Millimetres, 609.6, 457.2},
    {"36 × 24 in", Unit::Millimetres, 914.4, 609.6},
});

constexpr int kCustomSize = -1;  // in place of a preset's index

std::string bytes_text(double bytes) {
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return bytes >= 1e6 ? fmt::format("{:.0f} MB", bytes / 1e6)
                      : fmt::format("{:.0f} kB", std::ceil(bytes / 1e3));
}

// True while it is held.
bool draw_grip(int index, ImVec2 middle) {
  const float side = em(1.4F);
  begin_hot_spot(fmt::format("grip {}", index).c_str(), middle, {side, side});
  invisible_button("grip", {side, side});
  tooltip("Drag to crop");
  const bool is_held = ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(middle, em(0.45F), kShadowColour);
  list.AddCircleFilled(middle, em(0.35F), is_held || ImGui::IsItemHovered() ? kAccentColour : kTextColour);
  ImGui::End();
  return is_held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
}

class PictureDialog : public ExportDialog {
 public:
  PictureDialog(app::Exports& exports, FileChooser& chooser, app::Explorer& explorer,
                const app::LiveView& view, app::ContrastHold& contrast, app::Jobs& jobs,
                const Placement& placement, explain::Overlays overlays)
      : ExportDialog(exports, chooser, "picture", "Save a picture",
                     {{"PNG", ".png"},
                      {"PNG, 16 bits", ".png", 16},
                      {"JPEG", ".jpg"},
                      {"OpenEXR, with raw channels", ".exr"}},
                     {}, scene::kAutomaticSamples),
        explorer_(explorer),
        view_(view),
        contrast_(contrast),
        placement_(placement),
        overlays_(std::move(overlays)),
        frame_{explorer.size()},
        estimator_(explorer, view, jobs) {
    memory().keep("preset", preset_, kCustomSize, kSizePresets.size() - 1);
    memory().keep("locks_aspect", locks_aspect_);
    memory().keep("dpi", dpi_);
    memory().keep("overlays", has_overlays_);
    if_typed([&] {
      scene::check_size(typed_size());
      frame_.size = typed_size();
    });
    // The last picture that was exported or opened again has its exact frame.
    if (const std::optional<formats::PictureSettings>& print = exports.print()) {
      if (print->size != frame_.size) preset_ = kCustomSize;
      frame_.size = print->size.value_or(frame_.size);
      set_samples(print->samples.value_or(scene::kAutomaticSamples));
      if (print->dpi) dpi_ = std::to_string(*print->dpi);
    } else {
      const Size left = std::exchange(frame_.size, explorer.size());
      const bool follows_window = preset_ != kCustomSize && kSizePresets[preset_].unit == Unit::WindowShape;
      follows_window ? choose(preset_, explorer.size()) : resize(left, explorer.size());
    }
    aspect_ = 1.0 * frame_.size.width / frame_.size.height;
    set_size(frame_.size);
  }

  bool frames_overlays() const override { return has_overlays_; }
  std::optional<glm::dvec2> frame(Size picture) const override {
    return app::can_crop(explorer_.scene().view) ? frame_.extent(picture)
                                                 : glm::dvec2(picture.width, picture.height);
  }

 private:
  void draw() override {
    const Size picture = explorer_.size();
    contrast_.hold();
    draw_presets(picture);
    draw_sides(picture);
    draw_paper(picture);
    if (resized_from_) keep_whole_set(explorer_, *std::exchange(resized_from_, std::nullopt));
    draw_samples(true);
    if (!overlays_.is_empty()) {
      field_label("");
      checkbox("Include the overlays", has_overlays_);
      tooltip("The axes, scale bar, map, periods and pinned orbit that are on screen");
    }
    draw_file();
    draw_estimate();
    buttons("Save", "It is made in the background, while you explore");
    ImGui::Spacing();
    if (!app::can_crop(explorer_.scene().view)) {
      return wrapped_text(explorer_.scene().view.warp.form == scene::Form::Sphere
                              ? "The picture shows the whole sphere. Viewers expect it twice as wide as high."
                              : "The picture has the window's whole height. A wider one shows more.",
                          kDimColour);
    }
    wrapped_text("Drag a corner to crop. Drag and scroll the picture to place it in the frame.", kDimColour);
    draw_frame(placement_, picture);
  }

  void confirm() override { start(job()); }

  // Throws InputError for a field that is no number.
  output::PictureJob job() const {
    output::PictureJob job{.scene = view_.drawable(explorer_.scene()),
                           .size = frame_.size,
                           .samples = samples(),
                           .least_limit = view_.final_limit().value_or(0),
                           .path = std::string("picture") + format().extension,
                           .bit_depth = format().bit_depth};
    job.dpi = typed_dpi();
    if (has_overlays_) job.overlays = overlays_;
    job.scene.view = frame_.cropped(job.scene.view);
    if (const std::optional<scene::Contrast> held = scene::recorded_contrast(explorer_.scene()))
      scene::record_contrast(job.scene, *held);
    return job;
  }

  int typed_dpi() const {
    const std::uint64_t dpi = formats::parse_count(dpi_);
    if (dpi < 1 || dpi > formats::kMaxDpi)
      throw InputError(fmt::format("The DPI must be from 1 to {}", formats::kMaxDpi));
    return static_cast<int>(dpi);
  }

  // A field that is half typed changes nothing. Export names what is wrong with it.
  static void if_typed(const std::function<void()>& use) {
    try {
      use();
    } catch (const InputError&) {
      return;
    }
  }

  void choose(int index, Size picture) {
    preset_ = index;
    const SizePreset& preset = kSizePresets[index];
    Size size{static_cast<int>(preset.width), static_cast<int>(preset.height)};
    if (preset.unit == Unit::WindowShape) {
      size = size.height == 0 ? picture
                              : app::size_with_height(1.0 * picture.width / picture.height, size.height);
    } else if (preset.unit == Unit::Millimetres) {
      const double per_millimetre = typed_dpi() / kMillimetresPerInch;
      size = app::size_with_width(preset.width / preset.height,
                                  static_cast<int>(std::lround(preset.width * per_millimetre)));
      size.height = static_cast<int>(std::lround(preset.height * per_millimetre));
      if (frame_.size.height > frame_.size.width) std::swap(size.width, size.height);
    }
    locks_aspect_ = preset.unit != Unit::WindowShape;
    resize(size, picture);
    set_size(size);
  }

  void resize(Size size, Size picture) {
    scene::check_size(size);
    resized_from_ = frame_.size;
    frame_.resize(size, picture);
    aspect_ = 1.0 * size.width / size.height;
  }

  // A frame that held the whole set still does in its new shape.
  void keep_whole_set(app::Explorer& explorer, Size old_size) {
    scene::Scene scene = explorer.scene();
    const auto is_fitted_to = [&](Size size) {
      return scene.view == scene::fitted_home(scene.fractal, size);
    };
    if (is_fitted_to(old_size) || is_fitted_to(explorer.size())) whole_set_ = scene.view;
    if (scene.view != whole_set_ || frame_.share_of_height != 1) return;
    whole_set_ = scene.view = scene::fitted_home(scene.fractal, frame_.size);
    explorer.adjust(scene);
  }

  void draw_presets(Size picture) {
    if (!begin_choice("Size", preset_ != kCustomSize ? kSizePresets[preset_].name : "Custom"))
      return tooltip("A screen or a sheet of paper");
    for (int index = 0; index < std::ssize(kSizePresets); ++index) {
      const SizePreset& preset = kSizePresets[index];
      if (index > 0 && preset.unit != kSizePresets[index - 1].unit) ImGui::Separator();
      if (option(preset.name, index == preset_)) if_typed([&] { choose(index, picture); });
    }
    ImGui::EndCombo();
  }

  void draw_sides(Size picture) {
    const bool has_new_width = draw_width();
    const bool has_new_height = draw_height();
    if (has_new_width || has_new_height) {
      preset_ = kCustomSize;
      if_typed([&] {
        if (!locks_aspect_) return resize(typed_size(), picture);
        const Size size = has_new_width ? app::size_with_width(aspect_, typed_size().width)
                                        : app::size_with_height(aspect_, typed_size().height);
        has_new_width ? set_height(size.height) : set_width(size.width);
        scene::check_size(size);
        frame_.size = size;
      });
    }
    field_label("");
    if (checkbox("Keep shape", locks_aspect_)) resize(frame_.size, picture);
    tooltip("The width and the height change together");
    ImGui::SameLine();
    if (button(frame_.size.width >= frame_.size.height ? "Portrait" : "Landscape")) {
      resize({frame_.size.height, frame_.size.width}, picture);
      set_size(frame_.size);
    }
    tooltip("Swaps the width and the height");
  }

  void draw_paper(Size picture) {
    const bool has_new_dpi = text_field("DPI", dpi_);
    tooltip("Pixels to the inch on paper. It is written to the file");
    field_label("On paper");
    std::string paper;
    if_typed([&] {
      if (has_new_dpi && preset_ != kCustomSize && kSizePresets[preset_].unit == Unit::Millimetres)
        choose(preset_, picture);
      const glm::dvec2 inches = glm::dvec2(frame_.size.width, frame_.size.height) / (1.0 * typed_dpi());
      const glm::dvec2 centimetres = inches * (kMillimetresPerInch / 10);
      paper = fmt::format("{:.1f} × {:.1f} cm, {:.1f} × {:.1f} in", centimetres.x, centimetres.y, inches.x,
                          inches.y);
    });
    wrapped_text(paper);
  }

  void draw_estimate() {
    std::optional<output::PictureEstimate> estimate;
    if_typed([&] {
      output::PictureJob trial = job();
      trial.overlays = {};  // they cost the same at any size, which would mislead the estimate
      estimate = estimator_.estimate(trial);
    });
    field_label("Estimate");
    text(estimate ? fmt::format("about {}, {}", app::duration_text(std::ceil(estimate->seconds)),
                                bytes_text(estimate->bytes))
                  : "…");
  }

  void draw_frame(const Placement& placement, Size picture) {
    const glm::dvec2 half = frame_.extent(picture) / 2.0;
    const ImVec2 low = on_screen(placement, scene::centre_of(picture) - half);
    const ImVec2 high = on_screen(placement, scene::centre_of(picture) + half);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({0, 0}, {screen.x, low.y}, kShadowColour);
    list.AddRectFilled({0, high.y}, screen, kShadowColour);
    list.AddRectFilled({0, low.y}, {low.x, high.y}, kShadowColour);
    list.AddRectFilled({high.x, low.y}, {screen.x, high.y}, kShadowColour);
    list.AddRect(low, high, kTextColour);

    const std::array<ImVec2, 4> corners{{low, {high.x, low.y}, {low.x, high.y}, high}};
    for (int index = 0; index < std::ssize(corners); ++index) {
      if (!draw_grip(index, corners[index])) continue;
      frame_.drag_corner(on_picture(placement, ImGui::GetIO().MousePos), picture, locks_aspect_);
      set_size(frame_.size);
      if (!locks_aspect_) preset_ = kCustomSize;
    }
  }

  app::Explorer& explorer_;
  const app::LiveView& view_;
  app::ContrastHold& contrast_;
  const Placement& placement_;
  explain::Overlays overlays_;
  app::CropFrame frame_;
  std::optional<Size> resized_from_;      // the size before a change that is not yet followed up
  std::optional<scene::View> whole_set_;  // the last view that was known to show it
  int preset_ = 1;                        // 4K
  bool has_overlays_ = true;
  bool locks_aspect_ = false;
  double aspect_ = 1;  // the ratio that the lock keeps, before rounding to pixels
  std::string dpi_ = "300";
  app::ExportEstimator estimator_;
};

}  // namespace

std::unique_ptr<Dialog> picture_dialog(app::Exports& exports, FileChooser& chooser, app::Explorer& explorer,
                                       const app::LiveView& view, app::ContrastHold& contrast,
                                       app::Jobs& jobs, const Placement& placement,
                                       explain::Overlays overlays) {
  return std::make_unique<PictureDialog>(exports, chooser, explorer, view, contrast, jobs, placement,
                                         std::move(overlays));
}

}  // namespace mandelscope::ui
