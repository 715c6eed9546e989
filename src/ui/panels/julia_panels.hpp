#pragma once

#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "ui/widgets/map_texture.hpp"

// Each is placed by its top right corner.
namespace mandelscope::ui {

inline constexpr float kJuliaPanelEms = 14;

// A small live picture of a Julia set, with a viewport of its own on one core.
class JuliaPreview {
 public:
  JuliaPreview(const gl::Api& api, std::function<void()> wake);

  // With no position, it keeps the last constant.
  void draw(const app::Explorer& explorer, app::Messages& messages, std::optional<glm::dvec2> position,
            ImVec2 corner);

 private:
  app::LiveView view_;
  DecimalComplex constant_{Decimal::parse("-0.8"), Decimal::parse("0.156")};
  PictureTexture texture_;
  std::shared_ptr<const viewport::Picture> uploaded_;
};

// Where a Julia set's constant lies in the set that it comes from. It can be dragged there.
class JuliaMap {
 public:
  JuliaMap(app::Explorer& explorer, app::Jobs& jobs, const gl::Api& api)
      : explorer_(explorer), map_(jobs, api) {}

  // The scene must be a Julia set.
  void draw(ImVec2 corner);

 private:
  void steer(Size size);

  app::Explorer& explorer_;
  MapTexture map_;
  std::optional<scene::View> zoomed_;  // none while it shows the whole set
  scene::View view_;
};

}  // namespace mandelscope::ui
