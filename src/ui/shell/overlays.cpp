#include "ui/shell/overlays.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/actions/view_actions.hpp"
#include "formula/catalogue/situation.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

void draw_path(ImDrawList& list, const Stage& stage, const std::vector<glm::dvec2>& positions) {
  // Lines to points far off screen are cut short, since ImGui draws in floats.
  constexpr double kReach = 2e4;
  const auto near = [&](glm::dvec2 position) {
    return on_screen(stage, position * std::min(1.0, kReach / glm::length(position)));
  };
  for (std::size_t i = positions.size(); i-- > 0;) {
    const int alpha = 40 + static_cast<int>(190 * std::exp(-static_cast<double>(i) / 40));
    const bool is_near = glm::length(positions[i]) < kReach;
    if (i > 0 && (is_near || glm::length(positions[i - 1]) < kReach)) {
      list.AddLine(near(positions[i - 1]), near(positions[i]), IM_COL32(255, 255, 255, alpha), em(0.08F));
    }
    if (!is_near) continue;
    list.AddCircleFilled(near(positions[i]), em(0.25F), kShadowColour, 8);
    list.AddCircleFilled(near(positions[i]), em(0.17F), i == 0 ? kWarningColour : kTextColour, 8);
  }
}

}  // namespace

ImVec2 on_screen(const Stage& stage, glm::dvec2 position) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const glm::dvec2 pixel = stage.to_window(position);
  return {static_cast<float>(pixel.x / scale.x), static_cast<float>(pixel.y / scale.y)};
}

void draw_markers(const app::Explorer& explorer, const Stage& stage, std::optional<glm::dvec2> cursor) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto ring = [&](glm::dvec2 position, float radius, ImU32 colour) {
    list.AddCircle(on_screen(stage, position), radius, kShadowColour, 0, em(0.28F));
    list.AddCircle(on_screen(stage, position), radius, colour, 0, em(0.12F));
  };
  if (explorer.locks_zoom()) ring(scene::centre_of(explorer.size()), em(0.25F), kTextColour);
  const std::optional<glm::dvec2> handle = explorer.julia_handle();
  if (!handle) return;
  const bool is_hovered = cursor && explorer.is_on_julia_handle(*cursor);
  ring(*handle, em(0.45F), is_hovered ? kAccentColour : kTextColour);
  if (is_hovered && !ImGui::IsAnyMouseDown()) ImGui::SetTooltip("Drag to change the Julia set's constant");
}

void draw_orbit(const app::Explorer& explorer, const Stage& stage, glm::dvec2 position) {
  // Deeper than this nearly all of an orbit is off screen, so it is drawn at the scale of the whole set.
  constexpr double kDeepestOctave = 6;

  const scene::View& shown = explorer.shown_view();
  const catalogue::Formula& formula = explorer.scene().fractal.formula;
  const scene::View frame =
      shown.zoom.log2_abs() > kDeepestOctave
          ? catalogue::home_view(
                {DecimalComplex(), formula.lines() != nullptr ? formula : catalogue::Formula()})
          : shown;
  const DecimalComplex point = scene::point_at(shown, explorer.size(), position);
  draw_path(*ImGui::GetBackgroundDrawList(), stage,
            app::orbit_positions(point, explorer.scene().fractal, frame, explorer.size()));
}

void draw_zoom_box(const Stage& stage, glm::dvec2 corner, glm::dvec2 opposite) {
  const ImVec2 low = on_screen(stage, glm::min(corner, opposite));
  const ImVec2 high = on_screen(stage, glm::max(corner, opposite));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(low, high, IM_COL32(255, 255, 255, 24));
  list.AddRect(low, high, kShadowColour, 0, 0, em(0.25F));
  list.AddRect(low, high, kTextColour, 0, 0, em(0.1F));
}

JuliaPreview::JuliaPreview(const gl::Api& api, std::function<void()> wake)
    : view_({{.backend = render::BackendKind::Cpu, .threads = 1}}, std::move(wake)),
      texture_(api, PictureTexture::Alpha::Ignored) {}

void JuliaPreview::draw(const app::Explorer& explorer, app::Messages& messages,
                        std::optional<glm::dvec2> position) {
  constexpr std::uint64_t kIterations = 1500;  // few enough for one core to follow the cursor
  if (position) constant_ = scene::point_at(explorer.shown_view(), explorer.size(), *position);
  const ImVec2 extent(em(17), em(12));
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  scene::Look look = explorer.scene().look;
  if (look.contrast == scene::ContrastMode::Locked) look.contrast = scene::ContrastMode::Automatic;
  catalogue::Fractal fractal = explorer.scene().fractal;
  if (fractal.formula.typed() && !catalogue::has_julia_sets(fractal.formula)) return;
  fractal.julia = constant_;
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
  if (view_.composition().parts.empty()) return;
  if (const auto& picture = view_.composition().parts.back().picture; picture != uploaded_) {
    texture_.upload(picture->size(), picture->pixels());
    uploaded_ = picture;
  }

  begin_panel("julia", {0, 0}, {0, 0}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing,
              {0, em(2.5F)});
  ImGui::Image(imgui_texture(texture_.id()), extent);
  text(fmt::format("{:.4f} {:+.4f}i  ·  J enters it", constant_.re.to_double(), constant_.im.to_double()),
       kDimColour);
  ImGui::End();
}

}  // namespace mandelscope::ui
