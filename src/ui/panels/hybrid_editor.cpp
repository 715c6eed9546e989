#include "ui/panels/hybrid_editor.hpp"

#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

bool draw_switch(const char* label, bool& is_on, std::string_view hint) {
  ImGui::PushID(&is_on);
  const bool clicked = is_on ? accent_button(label) : button(label);
  ImGui::PopID();
  tooltip(hint);
  ImGui::SameLine();
  is_on ^= clicked;
  return clicked;
}

bool draw_switches(app::HybridRow& row) {
  bool changed = draw_switch("|x|", row.before.abs_x, "Fold the real part");
  changed |= draw_switch("|y|", row.before.abs_y, "Fold the imaginary part");
  changed |= draw_switch("−x", row.before.neg_x, "Negate the real part");
  changed |= draw_switch("−y", row.before.neg_y, "Negate the imaginary part");
  ImGui::SetNextItemWidth(em(3));
  changed |= ImGui::DragInt("##power", &row.before.power, 0.03F, 2, graph::Lines::kMaxDegree, "z^%d",
                            ImGuiSliderFlags_AlwaysClamp);
  tooltip("The power. Drag it, or double-click to type.");
  ImGui::SameLine();
  changed |= draw_switch("|x|", row.after.abs_x, "Fold the real part of the power");
  changed |= draw_switch("|y|", row.after.abs_y, "Fold the imaginary part of the power");
  changed |= draw_switch("−y", row.after.neg_y, "Negate the imaginary part of the power");
  ImGui::SetNextItemWidth(em(2.9F));
  changed |=
      ImGui::DragFloat("##turn", &row.after.degrees, 0.5F, -180, 180, "%.0f°", ImGuiSliderFlags_AlwaysClamp);
  tooltip("Turn the result before c is added");
  return changed;
}

}  // namespace

void HybridEditor::draw(graph::Lines& formula) {
  if (formula != shown_) {
    rows_ = app::rows_of(formula);
    text_ = formula.text();
    error_.clear();
  }
  wrapped_text("Steps take these lines in turn, then add c.", kDimColour);
  const bool is_switched = draw_rows();
  ImGui::Spacing();
  const bool is_typed = text_field("Operations", text_);
  tooltip(
      "A name, or lines of absx, absy, negx, negy, sqr, store, mul, rot{degrees} and add, with | between "
      "them");
  if (is_switched || is_typed) {
    try {
      formula = is_typed ? catalogue::lines_from(text_) : app::formula_of_rows(rows_);
      if (is_typed) rows_ = app::rows_of(formula);
      if (is_switched) text_ = formula.text();
      error_.clear();
    } catch (const InputError& error) {
      error_ = error.what();
    }
  }
  if (!error_.empty()) wrapped_text(error_, kWarningColour);
  shown_ = formula;
}

bool HybridEditor::draw_rows() {
  bool changed = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), em(0.3F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.35F), em(0.25F)});
  for (int index = 0; index < std::ssize(rows_); ++index) {
    app::HybridRow& row = rows_[index];
    ImGui::PushID(index);
    const bool removes = button("×", rows_.size() != 1);
    tooltip("Remove this line");
    ImGui::SameLine(0, em(0.5F));
    if (row.other.empty()) {
      changed |= draw_switches(row);
    } else {
      wrapped_text(row.other);
    }
    ImGui::PopID();
    if (removes) rows_.erase(rows_.begin() + index);
    changed |= removes;
  }
  ImGui::PopStyleVar(2);
  const bool adds = button("Add a line", std::ssize(rows_) < graph::Lines::kMaxLines);
  tooltip("Add a step to the cycle");
  if (adds) rows_.emplace_back();
  return changed || adds;
}

}  // namespace mandelscope::ui
