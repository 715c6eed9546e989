#pragma once

#include "app/jobs.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"

namespace mandelscope::app {

// The user's commands that search near a position, and go to what they find.
class FinderActions {
 public:
  FinderActions(Explorer& explorer, const LiveView& view, Jobs& jobs, Messages& messages)
      : explorer_(explorer), view_(view), jobs_(jobs), messages_(messages) {}

  // Stops, centred, at that share of the way.
  void fly_to_minibrot(glm::dvec2 position, double depth = 1);
  void centre_spiral(glm::dvec2 position);

 private:
  void start_search(const char* name, auto find, std::vector<double> circles, glm::dvec2 position,
                    double depth);
  void arrive(const Landmark& landmark, double depth);

  Explorer& explorer_;
  const LiveView& view_;
  Jobs& jobs_;
  Messages& messages_;
};

// "period 1 234 at zoom 3e50", or "period 3 after 24 steps".
std::string summary_of(const Landmark& landmark);

}  // namespace mandelscope::app
