#include "ui/panels/parameter_editor.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "scene/view/navigation.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/shell/overlays.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

void draw_function(int index, syntax::Function& function) {
  std::vector<const char*> names;
  for (const std::string_view name : syntax::function_names()) names.push_back(name.data());
  int chosen = static_cast<int>(function);
  choice(fmt::format("Function fn{}", index + 1).c_str(), chosen, names);
  tooltip(fmt::format("What fn{} stands for in the formula", index + 1));
  function = static_cast<syntax::Function>(chosen);
}

}  // namespace

void ParameterEditor::draw() {
  const bool was_drawn = std::exchange(last_frame_, ImGui::GetFrameCount()) + 1 == ImGui::GetFrameCount();
  scene::Scene scene = explorer_.scene();
  const catalogue::TypedFormula* const shown = scene.fractal.formula.typed();
  if (!was_drawn || shown == nullptr || !shown->uses_parameter(picked_.value_or(0))) picked_.reset();
  if (shown == nullptr) return;
  catalogue::TypedFormula formula = *shown;
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (formula.uses_parameter(index)) draw_parameter(formula, index);
  }
  if (picked_) pick(formula.arguments.parameters[*picked_]);
  ImGui::Spacing();
  for (int index = 0; index < syntax::kVariableFunctions; ++index) {
    if (formula.uses_function(index)) draw_function(index, formula.arguments.functions[index]);
  }
  if (formula.arguments != formula.default_arguments()) {
    if (button("Reset the parameters")) formula.arguments = formula.default_arguments();
    tooltip("Go back to the values that the formula began with");
  }
  if (formula.arguments == shown->arguments) return;
  formula.choose_anew();
  scene.fractal.formula = std::move(formula);
  explorer_.adjust(scene);
}

void ParameterEditor::draw_parameter(catalogue::TypedFormula& formula, int index) {
  const std::string& caption = formula.caption(index);
  ImGui::PushID(index);
  heading((caption.empty() ? fmt::format("p{}", index + 1) : fmt::format("{} (p{})", caption, index + 1))
              .c_str());
  pads_[index].draw(formula.arguments.parameters[index], is_fine_,
                    scene::log2_pixel_size(explorer_.scene().view, explorer_.size()));
  checkbox("Fine moves", is_fine_);
  tooltip("A drag in the plane moves a hundred times slower, and slower still as you zoom in");
  ImGui::SameLine();
  const bool is_picked = picked_ == index;
  if (is_picked ? accent_button("Stop picking") : button("Pick from the picture"))
    picked_ = is_picked ? std::nullopt : std::optional(index);
  tooltip("Then click or drag on the picture, to give this parameter the point under the cursor");
  ImGui::PopID();
}

// An unseen window behind all the others keeps the mouse from moving the view.
void ParameterEditor::pick(DecimalComplex& value) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("picking", nullptr,
               kPanelFlags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoNav);
  ImGui::SetCursorPos({0, 0});
  const bool is_released = invisible_button("Picture", io.DisplaySize);
  if (ImGui::IsItemActive())
    value = scene::point_at(explorer_.shown_view(), explorer_.size(), on_picture(placement_, io.MousePos));
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
    ImGui::BeginTooltip();
    text(fmt::format("Click or drag to set p{}. Escape cancels", *picked_ + 1));
    ImGui::EndTooltip();
  }
  if (is_released || is_key_pressed(ImGuiKey_Escape) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))
    picked_.reset();
  ImGui::End();
}

}  // namespace mandelscope::ui
