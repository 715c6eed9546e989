#pragma once

#include <imgui.h>

#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "ui/shell/stage.hpp"
#include "ui/widgets/picture_texture.hpp"

// What is drawn over the picture for the point under the cursor. Positions are the picture's.
namespace mandelscope::ui {

ImVec2 on_screen(const Stage& stage, glm::dvec2 position);
// The centre that zoom is locked to, and the handle of a Julia set's constant.
void draw_markers(const app::Explorer& explorer, const Stage& stage, std::optional<glm::dvec2> cursor);
void draw_orbit(const app::Explorer& explorer, const Stage& stage, glm::dvec2 position);
void draw_zoom_box(const Stage& stage, glm::dvec2 corner, glm::dvec2 opposite);

// A small live picture of a Julia set, with a viewport of its own on one core.
class JuliaPreview {
 public:
  JuliaPreview(const gl::Api& api, std::function<void()> wake);

  // With no position, it keeps the last constant.
  void draw(const app::Explorer& explorer, app::Messages& messages, std::optional<glm::dvec2> position);

 private:
  app::LiveView view_;
  DecimalComplex constant_{Decimal::parse("-0.8"), Decimal::parse("0.156")};
  PictureTexture texture_;
  std::shared_ptr<const viewport::Picture> uploaded_;
};

}  // namespace mandelscope::ui
