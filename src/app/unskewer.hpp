#pragma once

#include "app/explorer.hpp"
#include "app/jobs.hpp"

namespace mandelscope {

// Undoes the stretch that folded formulas have at depth. Jobs do the arithmetic, by orbits of at most `limit`
// steps. The explorer and the jobs must outlive it.
class Unskewer {
 public:
  Unskewer(Explorer& explorer, Jobs& jobs) : explorer_(explorer), jobs_(jobs) {}

  // One step to undo.
  void unskew(std::uint64_t limit);
  // Once a frame, to keep the view unskewed as its zoom changes. The picture holds still at `anchor`.
  void follow(std::uint64_t limit, glm::dvec2 anchor);

 private:
  using Receiver = std::function<void(const glm::dmat2&)>;
  void start(Job::Kind kind, std::uint64_t limit, Receiver receive);

  Explorer& explorer_;
  Jobs& jobs_;
  std::optional<double> measured_octave_;
};

}  // namespace mandelscope
