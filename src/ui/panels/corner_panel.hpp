#pragma once

#include "app/actions/view_actions.hpp"
#include "app/view/comparison.hpp"
#include "app/view/explainer.hpp"
#include "ui/widgets/histogram.hpp"

namespace mandelscope::ui {

// Bottom left: the picture's statistics and the point under the cursor, and folded away, the place and how it
// was drawn.
class CornerPanel {
 public:
  static constexpr float kWidthEms = 18.5F;

  CornerPanel(app::Explorer& explorer, const app::LiveView& view, const app::Explainer& explainer,
              const app::Comparison& comparison, app::ViewActions& actions, app::Settings& settings)
      : explorer_(explorer),
        view_(view),
        explainer_(explainer),
        comparison_(comparison),
        actions_(actions),
        settings_(settings) {}

  // `top` is the highest that it may reach.
  void draw(float top);

 private:
  void draw_warnings();
  void draw_cursor() const;
  void draw_last_row();

  app::Explorer& explorer_;
  const app::LiveView& view_;
  const app::Explainer& explainer_;
  const app::Comparison& comparison_;
  app::ViewActions& actions_;
  app::Settings& settings_;
  Histogram histogram_;
};

}  // namespace mandelscope::ui
