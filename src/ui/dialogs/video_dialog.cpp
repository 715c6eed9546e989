#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/latest_answer.hpp"
#include "app/wording.hpp"
#include "base/stopwatch.hpp"
#include "output/film/ffmpeg_advice.hpp"
#include "output/film/frame_sink.hpp"
#include "output/film/video_estimate.hpp"
#include "platform/process.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

struct VideoShape {
  const char* name;
  const char* hint;
  Size ratio;

  Size with_short_side(int pixels) const {
    const int unit = std::min(ratio.width, ratio.height);
    const auto even = [&](int part) { return 2 * static_cast<int>(std::lround(0.5 * pixels * part / unit)); };
    return {even(ratio.width), even(ratio.height)};
  }
};

constexpr auto kVideoShapes =
    std::to_array<VideoShape>({{"Wide", "16:9, for screens and projectors", {16, 9}},
                               {"Upright", "9:16, for phones", {9, 16}},
                               {"Square", "1:1, for posts", {1, 1}}});
constexpr Size kUsualVideoSize{1920, 1080};

// A duration to the second would claim more than an estimate knows.
std::string rough_duration_text(double seconds) {
  return seconds < 10 ? "a few seconds"
                      : "about " + app::duration_text(seconds < 60 ? 5 * std::round(seconds / 5) : seconds);
}

// The fields that every video has. A subclass says which tour it films.
class FilmDialog : public ExportDialog {
 protected:
  FilmDialog(app::Exports& exports, FileChooser& chooser, const app::LiveView& view, app::Jobs& jobs,
             std::string title)
      : ExportDialog(exports, chooser, "video", std::move(title),
                     {{"MP4", ".mp4"}, {"WebM", ".webm"}, {"Numbered PNGs", ".png"}}, kUsualVideoSize),
        estimate_(jobs,
                  [options = view.status().engine](const output::VideoJob& job, const Progress& progress) {
                    devices::Engine engine(options);
                    return output::estimate_video(engine, job, progress);
                  }) {
    memory().keep("frame_rate", rate_, 0, kRates.size() - 1);
    memory().keep("fit_upright", fits_upright_);
    memory().keep("more", shows_more_);
    memory().keep("motion_blur", shutter_, 0.0, 1.0);
    memory().keep("show_zoom", shows_zoom_);
    memory().keep("encode_on_gpu", encodes_on_gpu_);
  }

  virtual void draw_way() = 0;
  virtual void draw_more_of_way() {}
  virtual scene::Tour tour_for(Size size) = 0;

  // The scene as the film shows it.
  scene::Scene framed(const scene::Scene& scene, Size size) const {
    return fits_upright_ ? scene::fitted_to_upright(scene, size) : scene;
  }

 private:
  static constexpr std::array kRates{24.0, 30.0, 60.0};

  void draw() override {
    draw_way();
    draw_sizes();
    choice("Frame rate", rate_, std::array{"24", "30", "60"});
    tooltip("Frames a second. 60 is the smoothest, and makes the largest file");
    draw_file();
    if (lacks_ffmpeg()) draw_ffmpeg_advice();
    ImGui::SetNextItemOpen(shows_more_);
    shows_more_ = control("More", ImGui::CollapsingHeader("More"));
    tooltip("Sound, motion blur, anti-aliasing and other settings");
    if (shows_more_) draw_more();
    draw_estimate();
    buttons("Make the video");
  }

  // It looks again each second, since the user may install it while the dialog is open.
  bool lacks_ffmpeg() {
    if (!since_search_ || since_search_->seconds() > 1) {
      has_ffmpeg_ = find_program("ffmpeg").has_value();
      since_search_.emplace();
    }
    return !has_ffmpeg_ && format().extension != std::string_view(".png");
  }

  void draw_ffmpeg_advice() const {
    wrapped_text(ffmpeg_advice_, kWarningColour);
    if (ffmpeg_command_.empty()) return;
    if (button("Copy the command")) ImGui::SetClipboardText(ffmpeg_command_.c_str());
    tooltip("Paste it into a terminal. When it has finished, the video can be made without a restart");
  }

  // Nothing while a side is no size of a video.
  std::optional<Size> valid_size() const {
    try {
      const Size size = typed_size();
      const bool is_valid = size.area() > 0 && std::max(size.width, size.height) <= output::kMaxVideoSide;
      return is_valid ? std::optional(size) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void draw_sizes() {
    const Size size = valid_size().value_or(kUsualVideoSize);
    const int short_side = std::min(size.width, size.height);
    field_label("Shape");
    for (const VideoShape& shape : kVideoShapes) {
      if (chip(shape.name, shape.with_short_side(short_side) == size))
        set_size(shape.with_short_side(short_side));
      tooltip(shape.hint);
      ImGui::SameLine();
    }
    if (size.height > size.width) {
      checkbox("Zoom out to fit", fits_upright_);
      tooltip("Zooms out until the video is as wide as the window is high. Otherwise the sides are cut off");
    } else {
      ImGui::NewLine();
    }
    const VideoShape& shape = kVideoShapes[size.width > size.height ? 0 : size.width < size.height ? 1 : 2];
    field_label("Size");
    for (const auto& [name, side] : {std::pair("720p", 720), {"1080p", 1080}, {"4K", 2160}}) {
      const Size offered = shape.with_short_side(side);
      if (chip(name, offered == size)) set_size(offered);
      tooltip(fmt::format("{} by {} pixels", offered.width, offered.height));
      ImGui::SameLine();
    }
    ImGui::NewLine();
    draw_width();
    draw_height();
  }

  void draw_more() {
    draw_more_of_way();
    draw_samples();
    slider("Motion blur", shutter_, 0, 1, shutter_ == 0 ? "none" : "%.2f of a frame");
    tooltip("Streaks what moves, as a camera does. It calms a fast zoom");
    text_field("Sound", sound_, "none");
    tooltip("A file of music or speech. It is cut to the video's length, and fades out");
    field_label("");
    if (button("Choose a sound file…")) {
      chooser().ask_for_field("Choose a sound file", "",
                              [this](const std::filesystem::path& path) { sound_ = path.string(); });
    }
    tooltip("Any file that ffmpeg can take sound from");
    field_label("");
    checkbox("Show the zoom", shows_zoom_);
    tooltip("Writes the zoom in a corner of the video");
    ImGui::SameLine();
    checkbox("Compress on the GPU", encodes_on_gpu_);
    tooltip("For MP4. It is faster, and a little less sharp for the same size of file");
  }

  void draw_estimate() {
    std::string words = "unknown";
    if (const std::optional<Size> size = valid_size()) {
      output::VideoJob trial = job_for(*size);
      trial.samples = samples();
      trial.path = std::string("video") + format().extension;
      // A drag would start a trial at every step.
      if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) estimate_.ask(trial);
      if (estimate_.answered() != trial) {
        words = "measuring…";
      } else if (estimate_.answer()) {
        words = rough_duration_text(*estimate_.answer());
      }
    }
    field_label("Time to make");
    text(words);
    control(fmt::format("Time to make: {}", words), false);
    tooltip(
        "Judged from tiny trials of the whole video on this computer. Compressing on the GPU may save some "
        "of it");
  }

  // The job, with all that changes its frames.
  output::VideoJob job_for(Size size) {
    return {.tour = tour_for(size),
            .fps = kRates.at(rate_),
            .size = size,
            .shutter = shutter_,
            .shows_zoom = shows_zoom_};
  }

  void confirm() override {
    output::VideoJob job = job_for(valid_size().value_or(kUsualVideoSize));  // `start` refuses any other
    if (encodes_on_gpu_ && format().extension == std::string_view(".mp4"))
      job.encoding.encoder = output::Encoder::Hardware;
    if (!sound_.empty()) job.encoding.sound = typed_path(chooser().usual_folder(), sound_);
    start(job);
  }

  int rate_ = 1;
  bool fits_upright_ = true;
  bool shows_more_ = false;
  double shutter_ = 0;
  std::string sound_;  // not remembered, since it belongs to one video
  bool shows_zoom_ = false;
  bool encodes_on_gpu_ = false;
  bool has_ffmpeg_ = true;
  std::optional<Stopwatch> since_search_;
  std::string ffmpeg_command_ = output::ffmpeg_install_command();
  std::string ffmpeg_advice_ = fmt::format("This format needs ffmpeg: {}.", output::ffmpeg_advice());
  app::LatestAnswer<output::VideoJob, double> estimate_;
};

class DiveDialog : public FilmDialog {
 public:
  DiveDialog(app::Exports& exports, FileChooser& chooser, const app::Explorer& explorer,
             const app::LiveView& view, app::Jobs& jobs)
      : FilmDialog(exports, chooser, view, jobs, "Make a video to here"), explorer_(explorer), view_(view) {
    constexpr double kPleasantOctavesPerSecond = 1.5;
    memory().keep("length", seconds_, 1.0, kLongestSeconds);
    memory().keep("length_for_octaves", octaves_, 0.0, HUGE_VAL);
    memory().keep("spin", spin_degrees_, -kMostSpinDegrees, kMostSpinDegrees);
    memory().keep("colour_travel", colours_travel_);
    // A length suits only the depth that it was chosen for.
    const double octaves = std::max(0.0, explorer.scene().view.zoom.log2_abs());
    if (std::abs(std::exchange(octaves_, octaves) - octaves) > 1 || seconds_ == 0)
      seconds_ = std::round(std::clamp(octaves / kPleasantOctavesPerSecond, 5.0, 600.0));
  }

 private:
  static constexpr double kLongestSeconds = 3600;
  static constexpr double kMostSpinDegrees = 720;

  // Fitting the whole set takes too long for every frame of the window.
  struct Start {
    scene::Scene goal;
    Size size;
    scene::Scene whole_set;
  };

  void draw_way() override {
    slider("Length", seconds_, 1, kLongestSeconds, "%.0f s", ImGuiSliderFlags_Logarithmic);
    tooltip(fmt::format("From the whole set to this view. The zoom doubles {:.1f} times a second",
                        octaves_ / seconds_));
  }

  void draw_more_of_way() override {
    slider("Spin", spin_degrees_, -kMostSpinDegrees, kMostSpinDegrees, "%.0f°");
    tooltip("How far the view turns on the way");
    field_label("");
    checkbox(kColourTravelLabel, colours_travel_);
    tooltip(kColourTravelHint);
  }

  scene::Tour tour_for(Size size) override {
    const scene::Scene goal = framed(view_.drawable(explorer_.scene()), size);
    if (!start_ || start_->goal != goal || start_->size != size)
      start_ = {goal, size, scene::whole_set_for(goal, size)};
    scene::Tour way = scene::dive(start_->whole_set, goal, seconds_, spin_degrees_);
    way.colours_travel = colours_travel_;
    return way;
  }

  const app::Explorer& explorer_;
  const app::LiveView& view_;
  double octaves_ = 0;
  double seconds_ = 0;
  double spin_degrees_ = 0;
  bool colours_travel_ = true;
  std::optional<Start> start_;
};

class TourDialog : public FilmDialog {
 public:
  TourDialog(app::Exports& exports, FileChooser& chooser, const app::TourPlayer& player,
             const app::LiveView& view, app::Jobs& jobs)
      : FilmDialog(exports, chooser, view, jobs, "Make a video of the tour"),
        timeline_(player.timeline()),
        notes_(timeline_->notes()) {}

 private:
  void draw_way() override {
    constexpr std::size_t kMostNotes = 2;  // more would push the buttons off a small screen
    field_label("Length");
    text(app::duration_text(timeline_->seconds()));
    if (notes_.size() > kMostNotes) {
      ImGui::SameLine();
      text(fmt::format("({} notes)", notes_.size()), kDimColour);
      return tooltip(fmt::format("{}", fmt::join(notes_, "\n")));
    }
    for (const std::string& note : notes_) wrapped_text(note, kDimColour);
  }

  // The tour's times are fixed first, since automatic ones would follow the views.
  scene::Tour tour_for(Size size) override {
    scene::Tour tour = timeline_->tour();
    for (std::size_t index = 0; index < tour.stops.size(); ++index) {
      scene::TourStop& stop = tour.stops[index];
      stop.scene = framed(stop.scene, size);
      if (index > 0 && !stop.travel && size.height > size.width)
        stop.travel = timeline_->leg_to(index).natural_seconds();
    }
    return tour;
  }

  std::shared_ptr<const tour::Timeline> timeline_;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Dialog> tour_video_dialog(app::Exports& exports, FileChooser& chooser,
                                          const app::TourPlayer& player, const app::LiveView& view,
                                          app::Jobs& jobs) {
  return std::make_unique<TourDialog>(exports, chooser, player, view, jobs);
}

std::unique_ptr<Dialog> video_dialog(app::Exports& exports, FileChooser& chooser,
                                     const app::Explorer& explorer, const app::LiveView& view,
                                     app::Jobs& jobs) {
  return std::make_unique<DiveDialog>(exports, chooser, explorer, view, jobs);
}

}  // namespace mandelscope::ui
