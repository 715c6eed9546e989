#include "ui/panels/notices.hpp"

#include <fmt/format.h>

#include "app/hints.hpp"
#include "app/wording.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// True if Cancel is clicked.
bool draw_progress_bar(std::string_view words, double fraction, float width) {
  const float bar = std::min(em(24), width - 2 * ImGui::GetStyle().WindowPadding.x);
  ImGui::AlignTextToFramePadding();
  ImGui::PushTextWrapPos(bar - em(4));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::SameLine(bar - em(3.3F));
  const bool cancelled = button("Cancel");
  tooltip("Stops this work");
  ImGui::ProgressBar(static_cast<float>(fraction), {bar, em(0.25F)}, "");
  return cancelled;
}

void draw_job(app::Job& job, float width) {
  const app::Job::State state = job.state();
  std::string words = job.title();
  if (job.kind() == app::Job::Kind::Export && !state.stage.empty()) words += ": " + state.stage;
  words +=
      state.count_words.empty() ? fmt::format(", {:.0f}%", 100 * state.fraction) : ", " + state.count_words;
  if (state.seconds_left)
    words += fmt::format(", {} left", app::duration_text(std::ceil(*state.seconds_left)));
  ImGui::PushID(&job);
  if (draw_progress_bar(words, state.fraction, width)) job.cancel();
  ImGui::PopID();
}

void draw_view_progress(app::LiveView& view, StepCounter& counter, float width) {
  const double fraction = view.status().fraction;
  std::string words = fmt::format("Drawing, {:.0f}%", 100 * fraction);
  if (view.phase() == viewport::Phase::Orbit)
    words = "Reference orbit, " + counter.after("orbit", view.status().orbit_steps, "steps");
  if (view.phase() == viewport::Phase::Compiling || !view.status().is_open) words = "Compiling shaders";
  if (draw_progress_bar(words, fraction, width)) view.halt();
}

}  // namespace

void Notices::begin(const char* name, bool has_controls) const {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ImGui::GetStyle().WindowPadding.x, em(0.45F)});
  begin_panel(name, {0, 0}, {0, 0}, kPassivePanel | (has_controls ? 0 : ImGuiWindowFlags_NoInputs),
              {0, top_ - em(kPanelMarginEms)});
  ImGui::PopStyleVar();
  ImGui::PushTextWrapPos(width_ - ImGui::GetStyle().WindowPadding.x);
}

void Notices::end() {
  top_ += ImGui::GetWindowHeight() + em(0.3F);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

bool Notices::offer(const char* name, std::string_view words, const char* label, std::string_view hint) {
  begin(name, true);
  const float needed = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x +
                       ImGui::CalcTextSize(label).x + em(3.2F);
  if (needed <= width_) ImGui::AlignTextToFramePadding();
  text(words);
  if (needed <= width_) ImGui::SameLine();
  const bool clicked = accent_button(label);
  tooltip(hint);
  end();
  return clicked;
}

float Notices::draw(float top, float width, bool advises) {
  top_ = top;
  width_ = std::clamp(width, em(12), em(40));
  if (advises) draw_advice();
  draw_progress();
  if (messages_.shown().empty()) return top_;
  begin("messages", false);
  for (const app::Message& message : messages_.shown())
    text(message.text, message.is_problem ? kWarningColour : kTextColour);
  end();
  return top_;
}

void Notices::draw_advice() {
  if (state_.point_request) {
    if (offer("point request", state_.point_request->prompt, "Cancel", "Chooses no point  (Esc)"))
      state_.point_request.reset();
  } else if (const app::Retreat::DeadEnd dead_end = retreat_.dead_end();
             dead_end != app::Retreat::DeadEnd::None) {
    const char* words = dead_end == app::Retreat::DeadEnd::Featureless
                            ? "This view is far from the set's edge, where the detail is."
                        : explorer_.scene().iterations
                            ? "No point of this view escapes within the iteration limit."
                            : "This view is inside the set. The detail is along its edge.";
    if (offer("dead end", words, "Back to detail", "Zooms out until there is something to see"))
      retreat_.start();
  } else if (comparison_.is_on()) {
    draw_comparison();
  } else {
    draw_hint();
  }
}

void Notices::draw_comparison() {
  begin("comparison", true);
  scene::Scene scene = explorer_.scene();
  text(app::comparison_text(scene.view, explorer_.size()));
  if (button("Stop comparing")) comparison_.switch_to(false);
  tooltip("Shows one picture again  (Shift+P)");
  if (app::digits_needed(scene.view, explorer_.size()) != app::DigitNeed::NeedsDouble &&
      scene.fractal == catalogue::Fractal()) {
    ImGui::SameLine();
    if (accent_button("Show where they differ")) explorer_.fly_to(app::view_where_floats_fail());
    tooltip("Flies to a place that is too deep for floats");
  }

  end();
}

void Notices::draw_hint() {
  const std::optional<app::Hint> hint = app::next_hint(settings_);
  if (!hint || explorer_.is_led()) return;
  // The words let the mouse through, so the cross is a window of its own.
  const float side = em(1.5F);
  begin("hint", false);
  ImGui::PushTextWrapPos(width_ - side - em(1));
  text(app::hint_text(*hint), kHintColour);
  ImGui::PopTextWrapPos();
  ImGui::SameLine();
  ImGui::Dummy({em(0.8F), em(1)});
  const ImVec2 middle = middle_of_item();
  end();
  begin_hot_spot("hint's cross", middle, {side, side});
  if (invisible_button("Hide the hints", {side, side})) app::dismiss_hints(settings_);
  draw_icon(Icon::Close, middle, ImGui::IsItemHovered() ? kTextColour : kDimColour);
  tooltip("Hides all hints. The Help menu brings them back");
  keep_in_front();
  ImGui::End();
}

void Notices::draw_progress() {
  constexpr double kSlowSeconds = 0.8;  // a bar for a quicker picture would only flash
  const viewport::Phase phase = view_.phase();
  if (phase == viewport::Phase::Halted &&
      offer("halted", "Drawing has stopped.", "Carry on", "Draws the rest of the picture  (F5)"))
    view_.resume();
  if (phase == viewport::Phase::Halted || phase >= viewport::Phase::Smoothing ||
      (phase == viewport::Phase::Drawing && explorer_.is_moving()))
    since_view_rested_ = {};
  const bool shows_view = since_view_rested_.seconds() > kSlowSeconds;
  if (!shows_view && !jobs_.has(app::Job::Kind::Search) && !jobs_.has(app::Job::Kind::Export)) return;
  begin("progress", true);
  for (app::Job& job : jobs_.running()) {
    if (job.kind() >= app::Job::Kind::Search) draw_job(job, width_);
  }
  if (shows_view) draw_view_progress(view_, orbit_counter_, width_);
  end();
}

}  // namespace mandelscope::ui
