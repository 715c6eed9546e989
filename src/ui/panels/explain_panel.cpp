#include "ui/panels/explain_panel.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

std::string rule_text(const catalogue::Fractal& given) {
  const catalogue::Fractal fractal = catalogue::as_lines(given).value_or(given);
  const graph::Lines* lines = fractal.formula.lines();
  if (lines == nullptr)
    return "Each point takes the formula's step over and over, until the formula's test ends it. The path "
           "that z "
           "takes is the point's orbit.";
  const std::string spelling = lines->is_quadratic() ? "z² + c" : catalogue::plainest_spelling(*lines);
  const std::string step = spelling.find(':') == std::string::npos ? "z → " + spelling : "the formula's step";
  return fractal.julia
             ? fmt::format(
                   "Each point is a start for z. Then {} is repeated, with the Julia constant as c. "
                   "The path that z takes is the point's orbit.",
                   step)
             : fmt::format(
                   "Each point is a number c. Start at z = 0, and repeat {}. The path that z takes "
                   "is the point's orbit.",
                   step);
}

// `limit` is that of the picture.
std::string colour_reason(const explain::PointOrbit& orbit, std::uint64_t limit) {
  using Fate = explain::PointOrbit::Fate;
  if (orbit.fate == Fate::Cycles)
    return "It repeats for ever and never escapes, so the point belongs to the set. That is why it has the "
           "inside's colour, usually black.";
  if (orbit.fate == Fate::Undecided && orbit.steps < limit)
    return "It needs more steps than there was time for here.";
  if (orbit.fate == Fate::Undecided)
    return "It wanders without escaping or repeating. As far as can be told, the point belongs to the set.";
  if (orbit.steps > limit)
    return fmt::format("The picture stops after {} steps, so it takes this point for one of the set.",
                       app::count_text(limit));
  if (orbit.fate == Fate::Converges)
    return "The formula stops there. The number of steps, or where it rests, gives the colour.";
  return orbit.escape_radius
             ? "Once outside the circle it never returns, so the point is not in the set. The number "
               "of steps gives its colour."
             : "The formula's test ends it there. The number of steps gives its colour.";
}

}  // namespace

void ExplainPanel::draw_switches() {
  heading("Show on the picture");
  const float second_column = ImGui::GetContentRegionAvail().x / 2;
  checkbox("Axes", settings_.shows_axes);
  tooltip(kAxesHint);
  ImGui::SameLine(second_column);
  checkbox("Scale bar", settings_.shows_scale_bar);
  tooltip(kScaleBarHint);
  checkbox("Overview map", settings_.shows_map);
  tooltip(kMapHint);
  ImGui::SameLine(second_column);
  ImGui::BeginDisabled(!explain::has_periods(explorer_.scene().fractal));
  checkbox("Periods", settings_.shows_periods);
  ImGui::EndDisabled();
  tooltip(kPeriodsHint);
  bool compares = comparison_.is_on();
  if (checkbox("Float beside double", compares)) comparison_.switch_to(compares);
  tooltip(kComparisonHint);
}

void ExplainPanel::draw() {
  draw_switches();
  heading("Why this colour?");
  wrapped_text(rule_text(explorer_.scene().fractal), kLabelColour);
  ImGui::Spacing();
  const explain::PointOrbit* orbit = explainer_.findings(true).orbit;
  if (orbit == nullptr) {
    if (!explainer_.has_pin())
      return wrapped_text(
          "Point at the picture to see an orbit. Click to pin it, and go through it step by step.",
          kHintColour);
    return text("Following the orbit…", kDimColour);
  }
  text(explain::point_text(orbit->point, scene::log2_pixel_size(explorer_.scene().view, explorer_.size())),
       kLabelColour);
  wrapped_text(explain::fate_text(*orbit), kHintColour);
  wrapped_text(colour_reason(*orbit, view_.status().limit));
  ImGui::Spacing();
  if (!explainer_.has_pin())
    return wrapped_text("Click to pin it, and go through it step by step.", kDimColour);
  if (orbit->points.empty()) return;
  draw_stepper(*orbit);
  // The stepper may have unpinned it.
  if (explainer_.has_pin()) draw_steps(*orbit);
}

void ExplainPanel::draw_stepper(const explain::PointOrbit& orbit) {
  const std::size_t last = orbit.points.size() - 1;
  const std::optional<std::size_t> step = explainer_.step();
  if (icon_button(Icon::First, "First step", step != 0U)) explainer_.show_step(0);
  tooltip("Shows only the start");
  ImGui::SameLine(0, em(0.2F));
  if (icon_button(Icon::Previous, "Previous step", step > 0U)) explainer_.show_step(*step - 1);
  tooltip("One step back");
  ImGui::SameLine(0, em(0.2F));
  if (icon_button(Icon::Next, "Next step", !step || *step < last)) explainer_.show_step(step ? *step + 1 : 0);
  tooltip("One step on");
  ImGui::SameLine(0, em(0.2F));
  if (icon_button(Icon::Last, "Whole orbit", step.has_value())) explainer_.show_step(std::nullopt);
  tooltip("Shows the whole orbit");
  ImGui::SameLine();
  text(step ? fmt::format("Step {}", *step) : "All steps");
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize("Unpin").x -
                  2 * ImGui::GetStyle().FramePadding.x);
  if (button("Unpin")) explainer_.unpin();
  tooltip("Follows the cursor again");
}

void ExplainPanel::draw_steps(const explain::PointOrbit& orbit) {
  constexpr float kSecondColumnEms = 3;
  constexpr float kThirdColumnEms = 14.5F;
  const auto draw_columns = [](std::string_view z, std::string_view size, ImU32 colour) {
    ImGui::SameLine(em(kSecondColumnEms));
    text(z, colour);
    ImGui::SameLine(em(kThirdColumnEms));
    text(size, colour);
  };
  text("Step", kDimColour);
  draw_columns("z", "|z|", kDimColour);
  ImGui::BeginChild("steps", {0, std::max(em(4), ImGui::GetContentRegionAvail().y)});
  const std::optional<std::size_t> step = explainer_.step();
  const float pitch = ImGui::GetTextLineHeightWithSpacing();
  if (std::exchange(listed_step_, step) != step && step) {
    const float top = pitch * static_cast<float>(*step);
    ImGui::SetScrollY(std::max(std::min(ImGui::GetScrollY(), top), top + pitch - ImGui::GetWindowHeight()));
  }
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(orbit.points.size()), pitch); clipper.Step();) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const std::complex<double> z = orbit.points[index];
      const auto row = static_cast<std::size_t>(index);
      if (list_row(index, std::to_string(index), step == row)) explainer_.show_step(row);
      tooltip("Shows the orbit up to this step");
      draw_columns(explain::complex_text(z, 4), fmt::format("{:.4g}", std::abs(z)),
                   std::abs(z) > orbit.escape_radius.value_or(HUGE_VAL) ? kHintColour : kTextColour);
    }
  }
  ImGui::EndChild();
}

}  // namespace mandelscope::ui
