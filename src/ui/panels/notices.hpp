#pragma once

#include <imgui.h>

#include "app/jobs.hpp"
#include "app/view/comparison.hpp"
#include "app/view/retreat.hpp"
#include "ui/commands/commands.hpp"

namespace mandelscope::ui {

// Below the toolbar: what to do next, the progress of anything slow, and messages.
class Notices {
 public:
  Notices(app::Explorer& explorer, app::LiveView& view, app::Retreat& retreat, app::Comparison& comparison,
          app::Jobs& jobs, const app::Messages& messages, app::Settings& settings, InterfaceState& state)
      : explorer_(explorer),
        view_(view),
        retreat_(retreat),
        comparison_(comparison),
        jobs_(jobs),
        messages_(messages),
        settings_(settings),
        state_(state) {}

  // Draws the notices from `top` down, and at most that wide. Returns their bottom. `advises` adds hints and
  // ways out.
  float draw(float top, float width, bool advises);

 private:
  // Each notice is a panel, below the one before. One that has no controls lets the mouse through.
  void begin(const char* name, bool has_controls) const;
  void end();
  // True if the button is clicked.
  bool offer(const char* name, std::string_view words, const char* label, std::string_view hint);
  void draw_advice();
  void draw_comparison();
  void draw_hint();
  void draw_progress();

  app::Explorer& explorer_;
  app::LiveView& view_;
  app::Retreat& retreat_;
  app::Comparison& comparison_;
  app::Jobs& jobs_;
  const app::Messages& messages_;
  app::Settings& settings_;
  InterfaceState& state_;
  float top_ = 0;
  float width_ = 0;
  Stopwatch since_view_rested_;
  StepCounter orbit_counter_;
};

}  // namespace mandelscope::ui
