#include "app/view/history.hpp"

namespace mandelscope::app {

void History::record(const scene::Scene& before) {
  constexpr std::size_t kMaxSteps = 500;
  future_.clear();
  past_.push_back(before);
  if (past_.size() > kMaxSteps) past_.pop_front();
}

scene::Scene History::travel(const scene::Scene& current, std::deque<scene::Scene>& from,
                             std::deque<scene::Scene>& to) {
  // A gesture that ended where it began is no step.
  while (!from.empty() && from.back() == current) from.pop_back();
  if (from.empty()) return current;
  to.push_back(current);
  scene::Scene arrived = std::move(from.back());
  from.pop_back();
  return arrived;
}

}  // namespace mandelscope::app
