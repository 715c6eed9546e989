#pragma once

#include "app/latest_answer.hpp"
#include "app/storage/settings.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "explain/overlays.hpp"
#include "explain/periods.hpp"

namespace mandelscope::app {

// Finds what the window says about its picture: the orbits of the point under the cursor and of a pinned one,
// and the periods in view.
class Explainer {
 public:
  Explainer(const Explorer& explorer, const LiveView& view, const Settings& settings, Jobs& jobs)
      : explorer_(explorer),
        view_(view),
        settings_(settings),
        hovered_(jobs, explain::trace_orbit),
        pinned_(jobs, explain::trace_orbit),
        periods_(jobs, explain::find_periods) {}

  // Once a frame, after the application's update. `cursor` is a position, if the cursor is to be read out.
  void update(std::optional<glm::dvec2> cursor);

  // Whether the cursor's orbit is drawn, and a click pins it.
  bool follows_cursor() const { return settings_.shows_orbit || settings_.shows_explanation; }

  // Each is null until it is known.
  const explain::PointOrbit* hovered() const { return hovered_.answer().get(); }
  const explain::PointOrbit* pinned() const { return pinned_.answer().get(); }

  void pin(glm::dvec2 position);
  void unpin();
  bool has_pin() const { return pin_.has_value(); }
  // The last step of the pinned orbit that is shown; none for all.
  std::optional<std::size_t> step() const { return step_; }
  void show_step(std::optional<std::size_t> step) { step_ = step; }

  // The overlays that a saved picture can include.
  explain::Overlays overlays() const;
  // The pinned orbit, or else if `with_cursor` the one under the cursor.
  explain::Findings findings(bool with_cursor) const;

 private:
  explain::OrbitQuestion question_at(glm::dvec2 position, double seconds) const;
  void update_pin();
  void update_periods();

  const Explorer& explorer_;
  const LiveView& view_;
  const Settings& settings_;
  LatestAnswer<explain::OrbitQuestion, explain::PointOrbit> hovered_;
  LatestAnswer<explain::OrbitQuestion, explain::PointOrbit> pinned_;
  LatestAnswer<explain::PeriodQuestion, std::vector<deep::Minibrot>> periods_;
  std::optional<explain::OrbitQuestion> pin_;
  std::optional<std::size_t> step_;
};

}  // namespace mandelscope::app
