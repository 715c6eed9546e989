#pragma once

#include <imgui.h>

#include "app/view/comparison.hpp"
#include "app/view/explainer.hpp"
#include "ui/shell/placement.hpp"
#include "ui/widgets/map_texture.hpp"

// What is drawn over the picture and under the panels. Positions are the picture's.
namespace mandelscope::ui {

ImVec2 on_screen(const Placement& placement, glm::dvec2 position);
// The inverse.
glm::dvec2 on_picture(const Placement& placement, ImVec2 place);

// The centre that zoom is locked to, and the handle of a Julia set's constant.
void draw_markers(const app::Explorer& explorer, const Placement& placement,
                  std::optional<glm::dvec2> cursor);

void draw_zoom_box(const Placement& placement, glm::dvec2 corner, glm::dvec2 opposite);

// Axes, orbits and the other overlays that explain the picture, and the divider between float and double.
class Explanations {
 public:
  Explanations(const app::Explorer& explorer, const app::LiveView& view, const app::Explainer& explainer,
               app::Comparison& comparison, app::Jobs& jobs, const gl::Api& api, const Placement& placement)
      : explorer_(explorer),
        view_(view),
        explainer_(explainer),
        comparison_(comparison),
        placement_(placement),
        map_(jobs, api) {}

  // After the panels, which they keep clear of. `room` is the width beside the side bar.
  void draw(float room, std::optional<glm::dvec2> cursor);
  // As an export of the middle of the picture, of that extent, will have them.
  void draw_framed(glm::dvec2 extent);
  // For a screenshot of the whole picture.
  std::vector<explain::Mark> screenshot_marks() const;
  // Whether the cursor is on the divider. The wheel still zooms there.
  bool is_on_divider() const { return is_on_divider_; }

 private:
  explain::Sheet sheet_for(const explain::Box& area, double em) const;
  std::vector<explain::Mark> marks_on(const explain::Sheet& sheet, bool with_cursor) const;
  void draw_marks(std::span<const explain::Mark> marks);
  void drag_divider(const explain::Box& area);

  const app::Explorer& explorer_;
  const app::LiveView& view_;
  const app::Explainer& explainer_;
  app::Comparison& comparison_;
  const Placement& placement_;
  MapTexture map_;
  bool is_on_divider_ = false;
};

}  // namespace mandelscope::ui
