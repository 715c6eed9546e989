#include <fmt/format.h>

#include <array>

#include "app/file_actions.hpp"
#include "app/wording.hpp"
#include "formats/numbers.hpp"
#include "model/limits.hpp"
#include "output/video/frame_sink.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"
#include "ui/workbench.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

struct Format {
  const char* name;
  const char* extension;
  int bit_depth = 0;
};

struct SizePreset {
  const char* name;
  Size size;
};

int parse_side(const std::string& text) {
  return static_cast<int>(std::min<std::uint64_t>(parse_count(text), kMaxPictureSide + 1));
}

fs::path first_file_of(const PictureJob& job) {
  return job.path;
}

// What pictures and videos share: a size, anti-aliasing, a format and a file.
class ExportDialog : public Dialog {
 protected:
  ExportDialog(Application& app, std::string title, std::vector<Format> formats,
               std::vector<SizePreset> presets)
      : Dialog(std::move(title), 30), formats_(std::move(formats)), presets_(std::move(presets)) {
    set_size(presets_[1].size);
    path_ = (usual_folder(app) /
             fmt::format("mandelscope-{}{}", zoom_text(app.scene().view.zoom), formats_[0].extension))
                .string();
  }

  void draw_size() {
    field_label("Size");
    for (const SizePreset& preset : presets_) {
      if (ImGui::Button(preset.name)) set_size(preset.size);
      tooltip(fmt::format("{} × {}", preset.size.width, preset.size.height));
      ImGui::SameLine();
    }
    ImGui::NewLine();
    text_field("Width", width_);
    tooltip("The picture always spans the window's height; another shape shows more or less at the sides");
    text_field("Height", height_);
    choice("Samples", samples_, std::array{"1 (fastest)", "4", "9", "16", "64 (smoothest)"});
    tooltip("Samples averaged in each pixel");
  }

  void draw_file(Workbench& workbench, const char* confirm_label) {
    std::vector<const char*> names(formats_.size());
    std::ranges::transform(formats_, names.begin(), &Format::name);
    if (choice("Format", format_, names))
      path_ = fs::path(path_).replace_extension(formats_[format_].extension).string();
    focus_next_field();
    if (text_field("File", path_)) follow_extension();
    buttons(confirm_label);
    ImGui::SameLine();
    if (!ImGui::Button("Choose the file…")) return;
    workbench.dialogs.push(file_dialog(workbench.app, "Choose the file", fs::path(path_).filename().string(),
                                       "", [this](const fs::path& path) {
                                         path_ = path.string();
                                         approved_path_ = path;
                                         follow_extension();
                                       }));
  }

  // Fills in what this class knows, and starts the job unless it is refused or the user keeps an old file.
  template <typename AnyJob>
  void start(Workbench& workbench, AnyJob job) {
    constexpr std::array kSamples{1, 4, 9, 16, 64};
    Application& app = workbench.app;
    job.scene = app.drawable_scene();
    job.size = {parse_side(width_), parse_side(height_)};
    job.samples = kSamples.at(samples_);
    job.path = typed_path(usual_folder(app), path_);
    check_job(job);
    const auto begin = [this, &app, job] {
      start_export(app, job);
      app.settings().folder = job.path.parent_path().string();
      close();
    };
    const fs::path first = first_file_of(job);
    first == approved_path_ ? begin() : write_or_ask(workbench, first, begin);
  }

  const Format& format() const { return formats_[format_]; }

 private:
  void set_size(Size size) {
    width_ = std::to_string(size.width);
    height_ = std::to_string(size.height);
  }

  void follow_extension() {
    const fs::path extension = fs::path(path_).extension();
    if (extension == format().extension) return;
    const auto found =
        std::ranges::find_if(formats_, [&](const Format& each) { return extension == each.extension; });
    format_ = found == formats_.end() ? 0 : static_cast<int>(found - formats_.begin());
  }

  std::vector<Format> formats_;
  std::vector<SizePreset> presets_;
  std::string width_;
  std::string height_;
  int samples_ = 1;
  int format_ = 0;
  std::string path_;
  fs::path approved_path_;  // the file dialog has asked about it already
};

// In the window's own shape, so that the picture is framed as on screen.
std::vector<SizePreset> picture_presets(Size window) {
  const auto high = [&](int height) {
    return Size{std::max(1, static_cast<int>(std::lround(1.0 * height * window.width / window.height))),
                height};
  };
  return {{"Window", window},
          {"4K", high(2160)},
          {"8K", high(4320)},
          {"Print", high(9000)},
          {"Poster", high(18000)}};
}

class PictureDialog : public ExportDialog {
 public:
  explicit PictureDialog(Application& app)
      : ExportDialog(app, "Export a picture",
                     {{"PNG", ".png"},
                      {"PNG, 16 bits", ".png", 16},
                      {"JPEG", ".jpg"},
                      {"OpenEXR, with raw channels", ".exr"}},
                     picture_presets(app.explorer().size())) {}

 private:
  void draw(Workbench& workbench) override {
    draw_size();
    draw_file(workbench, "Export");
  }

  void confirm(Workbench& workbench) override {
    PictureJob job{.least_limit = workbench.app.view().final_limit().value_or(0),
                   .bit_depth = format().bit_depth};
    if (workbench.app.view().phase() >= Phase::Animating)
      job.contrast = workbench.app.view().status().contrast;
    start(workbench, job);
  }
};

class VideoDialog : public ExportDialog {
 public:
  explicit VideoDialog(Application& app)
      : ExportDialog(app, "Make a video to here",
                     {{"MP4", ".mp4"}, {"WebM", ".webm"}, {"Numbered PNGs", ".png"}},
                     {{"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4K", {3840, 2160}}}),
        octaves_(std::max(0.0, app.scene().view.zoom.log2_abs())),
        seconds_(std::round(std::clamp(octaves_ / kPleasantOctavesPerSecond, 5.0, 600.0))) {}

 private:
  static constexpr double kPleasantOctavesPerSecond = 1.5;

  void draw(Workbench& workbench) override {
    slider("Length", seconds_, 1, 3600, "%.0f s", ImGuiSliderFlags_Logarithmic);
    tooltip(
        fmt::format("From the whole set to this view, at {:.1f} doublings a second", octaves_ / seconds_));
    choice("Frame rate", rate_, std::array{"24", "30", "60"});
    slider("Rotation", spin_degrees_, -720, 720, "%.0f°");
    tooltip("How far the view turns on the way");
    draw_size();
    draw_file(workbench, "Make the video");
  }

  void confirm(Workbench& workbench) override {
    constexpr std::array kRates{24.0, 30.0, 60.0};
    start(workbench, VideoJob{.spin_degrees = spin_degrees_, .seconds = seconds_, .fps = kRates.at(rate_)});
  }

  double octaves_;
  double seconds_;
  int rate_ = 1;
  double spin_degrees_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> picture_dialog(Application& app) {
  return std::make_unique<PictureDialog>(app);
}

std::unique_ptr<Dialog> video_dialog(Application& app) {
  return std::make_unique<VideoDialog>(app);
}

}  // namespace mandelscope
