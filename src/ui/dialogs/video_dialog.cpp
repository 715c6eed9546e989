#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/wording.hpp"
#include "output/film/frame_sink.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// The fields that every video has. A subclass says which tour it films.
class FilmDialog : public ExportDialog {
 protected:
  FilmDialog(app::Exports& exports, FileChooser& chooser, std::string title)
      : ExportDialog(exports, chooser, "video", std::move(title),
                     {{"MP4", ".mp4"}, {"WebM", ".webm"}, {"Numbered PNGs", ".png"}}, {1920, 1080}) {}

  virtual void draw_way() = 0;
  virtual scene::Tour tour() const = 0;

 private:
  void draw() override {
    draw_way();
    choice("Frame rate", rate_, std::array{"24", "30", "60"});
    field_label("Size");
    for (const auto& [name, size] :
         {std::pair("720p", Size{1280, 720}), {"1080p", {1920, 1080}}, {"4K", {3840, 2160}}}) {
      if (button(name)) set_size(size);
      ImGui::SameLine();
    }
    ImGui::NewLine();
    draw_width();
    tooltip("The film always spans the window's height; another shape shows more or less at the sides");
    draw_height();
    draw_file();
    if (control("More", ImGui::CollapsingHeader("More"))) draw_extras();
    buttons("Make the video");
  }

  void draw_extras() {
    draw_samples();
    slider("Motion blur", shutter_, 0, 1, shutter_ == 0 ? "none" : "%.2f of a frame");
    text_field("Sound", sound_, "none");
    field_label("");
    if (button("Choose a sound file…")) {
      chooser().ask_for_field("Choose a sound file", "",
                              [this](const std::filesystem::path& path) { sound_ = path.string(); });
    }
    field_label("");
    checkbox("Show the zoom", shows_zoom_);
    ImGui::SameLine();
    checkbox("Encode on the GPU", encodes_on_gpu_);
    tooltip("Faster, and a little less sharp for the same size");
  }

  void confirm() override {
    constexpr std::array kRates{24.0, 30.0, 60.0};
    output::VideoJob job;
    job.tour = tour();
    job.fps = kRates.at(rate_);
    job.shutter = shutter_;
    job.shows_zoom = shows_zoom_;
    if (encodes_on_gpu_) job.encoding.encoder = output::Encoder::Hardware;
    if (!sound_.empty()) job.encoding.sound = typed_path(chooser().usual_folder(), sound_);
    start(job);
  }

  int rate_ = 1;
  double shutter_ = 0;
  std::string sound_;
  bool shows_zoom_ = false;
  bool encodes_on_gpu_ = false;
};

class DiveDialog : public FilmDialog {
 public:
  DiveDialog(app::Exports& exports, FileChooser& chooser, const app::Explorer& explorer,
             const app::LiveView& view)
      : FilmDialog(exports, chooser, "Make a video to here"),
        explorer_(explorer),
        view_(view),
        octaves_(std::max(0.0, explorer_.scene().view.zoom.log2_abs())),
        seconds_(std::round(std::clamp(octaves_ / kPleasantOctavesPerSecond, 5.0, 600.0))) {}

 private:
  static constexpr double kPleasantOctavesPerSecond = 1.5;

  void draw_way() override {
    slider("Length", seconds_, 1, 3600, "%.0f s", ImGuiSliderFlags_Logarithmic);
    tooltip(
        fmt::format("From the whole set to this view, at {:.1f} doublings a second", octaves_ / seconds_));
    slider("Rotation", spin_degrees_, -720, 720, "%.0f°");
    tooltip("How far the view turns on the way");
    field_label("");
    checkbox("Colours travel", colours_travel_);
    tooltip(kColourTravelHint);
  }

  scene::Tour tour() const override {
    const scene::Scene goal = view_.drawable(explorer_.scene());
    scene::Tour way = scene::dive(scene::whole_set_for(goal, typed_size()), goal, seconds_, spin_degrees_);
    way.colours_travel = colours_travel_;
    return way;
  }

  const app::Explorer& explorer_;
  const app::LiveView& view_;
  double octaves_;
  double seconds_;
  double spin_degrees_ = 0;
  bool colours_travel_ = true;
};

class TourDialog : public FilmDialog {
 public:
  TourDialog(app::Exports& exports, FileChooser& chooser, const app::TourPlayer& player)
      : FilmDialog(exports, chooser, "Make a video of the tour"),
        timeline_(player.timeline()),
        notes_(timeline_->notes()) {}

 private:
  void draw_way() override {
    field_label("Length");
    text(app::duration_text(timeline_->seconds()));
    for (const std::string& note : notes_) wrapped_text(note, kDimColour);
  }

  scene::Tour tour() const override { return timeline_->tour(); }

  std::shared_ptr<const tour::Timeline> timeline_;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Dialog> tour_video_dialog(app::Exports& exports, FileChooser& chooser,
                                          const app::TourPlayer& player) {
  return std::make_unique<TourDialog>(exports, chooser, player);
}

std::unique_ptr<Dialog> video_dialog(app::Exports& exports, FileChooser& chooser,
                                     const app::Explorer& explorer, const app::LiveView& view) {
  return std::make_unique<DiveDialog>(exports, chooser, explorer, view);
}

}  // namespace mandelscope::ui
