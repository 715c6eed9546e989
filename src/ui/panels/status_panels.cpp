#include "ui/panels/status_panels.hpp"

#include <fmt/format.h>

#include "app/actions/finder_actions.hpp"
#include "app/wording.hpp"
#include "scene/view/navigation.hpp"
#include "ui/widgets/histogram.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr float kDetailsWidth = 20;
constexpr ImGuiWindowFlags kPassive = ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar;

void row(std::string_view label, std::string_view value) {
  text(label, kDimColour);
  ImGui::SameLine(em(5.4F));
  wrapped_text(value);
}

void draw_place(const scene::Scene& scene) {
  constexpr std::size_t kLetters = 22;
  if (scene.fractal.formula != catalogue::Formula()) row("Formula", app::title_of(scene.fractal));
  row("Real", app::shortened(scene.view.centre.re, kLetters));
  row("Imaginary", app::shortened(scene.view.centre.im, kLetters));
  const double degrees = scene::rotation_degrees(scene.view);
  row("Zoom", scene::zoom_text(scene.view.zoom) +
                  (std::abs(degrees) < 0.05 ? "" : fmt::format(", turned {:.1f}°", degrees)) +
                  (scene::is_mirrored(scene.view.transform) ? ", mirrored" : ""));
  if (const scene::Stretch stretch = scene::stretch_of(scene.view.transform); stretch.ratio > 1.005)
    row("Stretch", fmt::format("{:.3g} : 1 along {:.1f}°", stretch.ratio, stretch.degrees));
  if (scene.fractal.julia)
    row("Julia set", fmt::format("{:.6f} {:+.6f}i", scene.fractal.julia->re.to_double(),
                                 scene.fractal.julia->im.to_double()));
}

void draw_morph_depth(app::Explorer& explorer, double& depth, const app::Landmark& minibrot) {
  scene::Scene scene = explorer.scene();
  text("Morph", kDimColour);
  ImGui::SameLine(em(5.4F));
  for (const auto& [name, share] :
       {std::pair("1/2", 0.5), {"3/4", 0.75}, {"7/8", 0.875}, {"All the way", 1.0}}) {
    if (ImGui::SmallButton(name)) {
      if (share < 1) depth = share;
      explorer.fly_to(scene::part_of_the_way(minibrot.start_zoom, minibrot.view, share));
    }
    tooltip("How far to go towards the minibrot. Each halving of what is left doubles the shape again");
    ImGui::SameLine();
  }
  ImGui::NewLine();
  const double start = minibrot.start_zoom.log2_abs();
  const double way = minibrot.view.zoom.log2_abs() - start;
  double share = way > 0 ? std::clamp((scene.view.zoom.log2_abs() - start) / way, 0.0, 1.0) : 1;
  if (!slider("Depth", share, 0, 1, "%.3f")) return;
  if (share < 1) depth = share;
  scene.view = scene::part_of_the_way(minibrot.start_zoom, minibrot.view, share);
  explorer.adjust(scene);
}

void draw_landmark(app::Explorer& explorer, double& morph_depth) {
  const app::Landmark* landmark = explorer.landmark();
  if (!landmark) return;
  row(landmark->preperiod ? "Spiral" : "Minibrot", app::summary_of(*landmark));
  if (!landmark->preperiod) draw_morph_depth(explorer, morph_depth, *landmark);
}

std::string time_text(const app::LiveView& view) {
  const viewport::ViewStatus& status = view.status();
  if (view.phase() == viewport::Phase::Halted) return "stopped";
  if (!view.seconds()) return "drawing…";
  return app::duration_text(*view.seconds()) + (status.is_shifted ? " to pan" : "") +
         (status.samples > 1 ? fmt::format(", then {} samples", status.samples) : "");
}

void draw_rendering(const scene::Scene& scene, const app::LiveView& view, bool is_brief) {
  const viewport::ViewStatus& status = view.status();
  if (!is_brief) {
    row("Iterations", scene.iterations ? app::count_text(*scene.iterations)
                                       : app::count_text(status.limit) + ", automatic");
    row("Precision", scene.precision == scene::Precision::Auto
                         ? fmt::format("auto: {}", render::name_of(status.method))
                         : std::string(scene::name_of(scene.precision)));
  }
  if (!status.warning.empty()) wrapped_text(status.warning, kWarningColour);
  if (scene.precision == scene::Precision::Double && !status.device.has_doubles) {
    wrapped_text("This device has no doubles, so Auto is used.", kWarningColour);
  }
  if (is_brief) return;
  row("Device", status.is_open ? app::device_text(status.device) : "opening…");
  tooltip(status.device.name);
  row("Time", time_text(view));
  row("Interior",
      status.interior_share ? fmt::format("{:.1f}% of the pixels", 100 * *status.interior_share) : "…");
}

void draw_undecided(const app::Explorer& explorer, const app::LiveView& view, app::ViewActions& actions) {
  constexpr double kLeastShare = 0.001;  // less would be shown as 0.0%
  const double share = view.status().undecided_share;
  if (view.phase() < viewport::Phase::Smoothing || share < kLeastShare) return;
  wrapped_text(fmt::format("{:.1f}% of the picture is black for lack of iterations.", 100 * share),
               kWarningColour);
  if (!ImGui::SmallButton(explorer.scene().iterations ? "Raise the limit" : "Go on anyway")) return;
  explorer.scene().iterations ? actions.toggle_automatic_iterations() : actions.scale_iterations(4);
}

void draw_statistics(const colour::Statistics* statistics) {
  if (!statistics || statistics->escaped == 0) return text("No pixel has escaped", kDimColour);
  const auto figure = [](std::string_view name, double value) {
    return value < 1e7 ? fmt::format("{} {:.{}f}", name, value, value < 1000 ? 1 : 0)
                       : fmt::format("{} {:.3g}", name, value);
  };
  const float left = ImGui::GetCursorPosX();
  const float room = ImGui::GetContentRegionAvail().x;
  text(figure("min", statistics->min), kDimColour);
  for (const auto& [share, words] :
       {std::pair(0.5F, figure("mean", statistics->mean)), {1.0F, figure("max", statistics->max)}}) {
    ImGui::SameLine(left + share * (room - ImGui::CalcTextSize(words.c_str()).x));
    text(words, kDimColour);
  }
}

// True if Cancel is clicked.
bool draw_progress(std::string_view words, double fraction) {
  ImGui::AlignTextToFramePadding();
  text(words);
  ImGui::SameLine();
  const bool cancelled = button("Cancel");
  ImGui::ProgressBar(static_cast<float>(fraction), {em(22), em(0.25F)}, "");
  return cancelled;
}

void draw_job(app::Job& job) {
  const app::Job::State state = job.state();
  std::string words = job.title();
  if (job.kind() == app::Job::Kind::Export && !state.stage.empty()) words += ": " + state.stage;
  words += state.tally.empty() ? fmt::format(", {:.0f}%", 100 * state.fraction) : ", " + state.tally;
  if (state.seconds_left)
    words += fmt::format(", {} left", app::duration_text(std::ceil(*state.seconds_left)));
  ImGui::PushID(&job);
  if (draw_progress(words, state.fraction)) job.cancel();
  ImGui::PopID();
}

void draw_view_progress(app::LiveView& view, Tally& tally) {
  if (view.phase() == viewport::Phase::Halted) {
    ImGui::AlignTextToFramePadding();
    text("Drawing has stopped");
    ImGui::SameLine();
    if (button("Carry on")) view.resume();
    return;
  }
  const double fraction = view.status().fraction;
  std::string words = fmt::format("Drawing, {:.0f}%", 100 * fraction);
  if (view.phase() == viewport::Phase::Orbit)
    words = "Reference orbit, " + tally.after("orbit", view.status().orbit_steps, "steps");
  if (view.phase() == viewport::Phase::Compiling || !view.status().is_open) words = "Compiling shaders";
  if (draw_progress(words, fraction)) view.halt();
}

}  // namespace

void draw_details(app::Explorer& explorer, const app::LiveView& view, app::ViewActions& actions,
                  double& morph_depth, float covered) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.15F)});
  begin_panel("details", {0, 1}, {em(kDetailsWidth), 0}, kPassive);
  // In a small window the full panel would cover the picture's middle.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool is_brief = screen.x - covered < em(2.6F * kDetailsWidth) && screen.y < em(48);
  if (is_brief) {
    row("Zoom", scene::zoom_text(explorer.scene().view.zoom));
  } else {
    draw_place(explorer.scene());
  }
  draw_landmark(explorer, morph_depth);
  draw_rendering(explorer.scene(), view, is_brief);
  draw_undecided(explorer, view, actions);
  ImGui::Dummy({0, em(0.2F)});
  draw_statistics(view.status().statistics.get());
  ImGui::Dummy({0, em(0.1F)});
  draw_histogram(explorer, view.status(), em(2));
  ImGui::End();
  ImGui::PopStyleVar();
}

void Notices::draw(const app::Messages& messages, app::Jobs& jobs, app::LiveView& view,
                   const app::Explorer& explorer, bool shows_details, float covered) {
  constexpr double kSlowSeconds = 0.8;  // a bar for a quicker picture would only flash
  const viewport::Phase phase = view.phase();
  if (phase >= viewport::Phase::Smoothing || (phase == viewport::Phase::Drawing && explorer.is_moving()))
    since_view_rested_ = {};
  const bool shows_view = phase == viewport::Phase::Halted || since_view_rested_.seconds() > kSlowSeconds;
  const bool has_controls =
      shows_view || jobs.has(app::Job::Kind::Search) || jobs.has(app::Job::Kind::Export);
  if (!has_controls && messages.shown().empty()) return;

  // Mere messages let the mouse through to the picture.
  const float room = ImGui::GetIO().DisplaySize.x - covered;
  const bool is_beside_details = shows_details && room > em(2 * kDetailsWidth);
  const float left = is_beside_details ? em(kDetailsWidth + 0.6F) : 0;
  begin_panel("notices", {0.5F, 1}, {0, 0}, kPassive | (has_controls ? 0 : ImGuiWindowFlags_NoInputs),
              {(left - covered) / 2, 0});
  ImGui::PushTextWrapPos(std::clamp(room - left - em(3), em(8), em(36)));
  for (const app::Message& message : messages.shown())
    text(message.text, message.is_problem ? kWarningColour : kTextColour);
  ImGui::PopTextWrapPos();
  for (app::Job& job : jobs.running()) {
    if (job.kind() >= app::Job::Kind::Search) draw_job(job);
  }
  if (shows_view) draw_view_progress(view, orbit_tally_);
  ImGui::End();
}

}  // namespace mandelscope::ui
