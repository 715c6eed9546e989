#pragma once

#include "app/view/comparison.hpp"
#include "app/view/explainer.hpp"

namespace mandelscope::ui {

// Why a point has its colour, step by step, and the switches of the overlays.
class ExplainPanel {
 public:
  ExplainPanel(const app::Explorer& explorer, const app::LiveView& view, app::Explainer& explainer,
               app::Comparison& comparison, app::Settings& settings)
      : explorer_(explorer),
        view_(view),
        explainer_(explainer),
        comparison_(comparison),
        settings_(settings) {}

  void draw();

 private:
  void draw_switches();
  void draw_stepper(const explain::PointOrbit& orbit);
  void draw_steps(const explain::PointOrbit& orbit);

  const app::Explorer& explorer_;
  const app::LiveView& view_;
  app::Explainer& explainer_;
  app::Comparison& comparison_;
  app::Settings& settings_;
  std::optional<std::size_t> listed_step_;  // that the list was last scrolled to
};

}  // namespace mandelscope::ui
