#include "ui/panels/julia_panels.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "explain/number_text.hpp"
#include "explain/overlays.hpp"
#include "formula/catalogue/situation.hpp"
#include "scene/view/navigation.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Returns the size for its picture. Always follow it with ImGui::End.
ImVec2 begin_julia_panel(const char* name, ImVec2 corner, ImGuiWindowFlags flags) {
  const float margin = em(kPanelMarginEms);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.5F)});
  begin_panel(name, {1, 0}, {em(kJuliaPanelEms), 0}, kPassivePanel | flags,
              {corner.x + margin - ImGui::GetIO().DisplaySize.x, corner.y - margin});
  ImGui::PopStyleVar();
  return {em(kJuliaPanelEms) - 2 * em(0.5F), em(8.5F)};
}

}  // namespace

JuliaPreview::JuliaPreview(const gl::Api& api, std::function<void()> wake)
    : view_({{.backend = render::BackendKind::Cpu, .threads = 1}}, std::move(wake)),
      texture_(api, PictureTexture::Alpha::Ignored) {}

void JuliaPreview::draw(const app::Explorer& explorer, app::Messages& messages,
                        std::optional<glm::dvec2> position, ImVec2 corner) {
  constexpr std::uint64_t kIterations = 1500;  // few enough for one core to follow the cursor
  if (position) constant_ = scene::point_at(explorer.shown_view(), explorer.size(), *position);
  scene::Look look = explorer.scene().look;
  if (look.contrast == scene::ContrastMode::Locked) look.contrast = scene::ContrastMode::Automatic;
  catalogue::Fractal fractal = explorer.scene().fractal;
  if (fractal.formula.typed() && !catalogue::has_julia_sets(fractal.formula)) return;
  fractal.julia = constant_;

  const ImVec2 extent = begin_julia_panel("julia preview", corner, ImGuiWindowFlags_NoInputs);
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const viewport::DrawRequest request{
      .scene = {.view = catalogue::home_view(fractal),
                .fractal = fractal,
                .iterations = kIterations,
                .precision = fractal.formula.typed() ? scene::Precision::Auto : scene::Precision::Float,
                .look = look},
      .size = {static_cast<int>(extent.x * scale), static_cast<int>(extent.y * scale)},
      .samples = 4,
      .has_backdrop = false};
  view_.receive(messages);
  view_.update(request, request.scene.view);
  if (const auto& parts = view_.composition().parts; !parts.empty() && parts.back().picture != uploaded_) {
    uploaded_ = parts.back().picture;
    texture_.upload(uploaded_->size(), uploaded_->pixels());
  }
  uploaded_ ? ImGui::Image(imgui_texture(texture_.id()), extent) : ImGui::Dummy(extent);
  small_text("Julia set of " + explain::complex_text(constant_.rounded(), 4), kTextColour);
  ImGui::End();
}

void JuliaMap::draw(ImVec2 corner) {
  const catalogue::Fractal source{.formula = explorer_.scene().fractal.formula};
  const ImVec2 extent = begin_julia_panel("julia map", corner, ImGuiWindowFlags_NoScrollWithMouse);
  const Size size{static_cast<int>(extent.x), static_cast<int>(extent.y)};
  const auto constant_position = [&] {
    return scene::position_of(view_, size, *explorer_.scene().fractal.julia);
  };
  const scene::View home = catalogue::home_view(source);
  view_ = zoomed_.value_or(home);
  // A constant that was changed elsewhere may have left a map that is zoomed in.
  if (view_.zoom.log2_abs() <= home.zoom.log2_abs() ||
      !explain::Box{{0, 0}, {extent.x, extent.y}}.grown(2).holds(constant_position())) {
    zoomed_.reset();
    view_ = home;
  }

  invisible_button("Julia constant", extent);
  tooltip(
      "Each point of this set has its own Julia set. Drag the dot to choose another, and scroll to zoom the "
      "map");
  steer(size);
  const ImVec2 low = ImGui::GetItemRectMin();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  scene::Scene map = explain::map_scene(source, view_);
  if (zoomed_) map.iterations.reset();
  map_.draw(list, map, low, ImGui::GetItemRectMax());
  const glm::vec2 at = glm::clamp(constant_position(), glm::dvec2(0), glm::dvec2(extent.x, extent.y));
  list.AddCircleFilled({low.x + at.x, low.y + at.y}, em(0.36F), kShadowColour);
  list.AddCircleFilled({low.x + at.x, low.y + at.y}, em(0.25F), kHintColour);

  small_text("Drag c = " + explain::complex_text(explorer_.scene().fractal.julia->rounded(), 4), kTextColour);
  if (control("Leave the Julia set", ImGui::Button("Leave the Julia set", {extent.x, 0})))
    explorer_.toggle_julia({});
  tooltip("Goes back to the set on this map  (J)");
  ImGui::End();
}

void JuliaMap::steer(Size size) {
  constexpr double kDeepestOctave = 16;  // the map is drawn on one core
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 extent(size.width, size.height);
  const glm::dvec2 cursor(io.MousePos.x - ImGui::GetItemRectMin().x,
                          io.MousePos.y - ImGui::GetItemRectMin().y);
  const glm::dvec2 dot = scene::position_of(view_, size, *explorer_.scene().fractal.julia);
  const bool is_on_dot = glm::length(cursor - dot) < em(0.5F);
  if (ImGui::IsItemActivated() ? !is_on_dot
                               : ImGui::IsItemActive() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))
    explorer_.drag_julia_constant_to(scene::point_at(view_, size, glm::clamp(cursor, glm::dvec2(0), extent)));
  if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
  zoomed_ = scene::zoomed(view_, size, glm::clamp(dot, glm::dvec2(0), extent),
                          std::min<double>(io.MouseWheel, kDeepestOctave - view_.zoom.log2_abs()));
}

}  // namespace mandelscope::ui
