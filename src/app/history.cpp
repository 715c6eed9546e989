#include "app/history.hpp"

namespace mandelscope {

void History::record(const Scene& before) {
  constexpr std::size_t kMaxSteps = 500;
  future_.clear();
  past_.push_back(before);
  if (past_.size() > kMaxSteps) past_.pop_front();
}

Scene History::travel(const Scene& current, std::deque<Scene>& from, std::deque<Scene>& to) {
  // A gesture that ended where it began is no step.
  while (!from.empty() && from.back() == current) from.pop_back();
  if (from.empty()) return current;
  to.push_back(current);
  Scene arrived = std::move(from.back());
  from.pop_back();
  return arrived;
}

}  // namespace mandelscope
