#pragma once

#include <memory>

#include "base/recently_used.hpp"
#include "render/plan/planner.hpp"

namespace mandelscope::output {

// The orbits that the wider views on the way to a deep one would have as pictures.
//
// The deep view's orbit draws them right too. But a sample is known to be interior by its circuits of the
// orbit, so under the deep one, all of a minibrot that the dive passes is iterated to the limit.
class ShortOrbits {
 public:
  // The shortest orbit that serves a picture of that size around the deep orbit's centre. Null if it is the
  // deep one, or too long to repay building it. It does not depend on earlier calls. The planner may forget
  // its orbits, unless the result is null.
  std::shared_ptr<const deep::Reference> find(const render::Planner& planner, const deep::Reference& deep,
                                              const scene::Scene& scene, Size picture,
                                              const Progress& progress);

 private:
  // The orbits, by the steps of their periods. The tiers of a map are at different depths, so several are in
  // use at once.
  RecentlyUsed<std::uint64_t, std::shared_ptr<const deep::Reference>, 16> orbits_;
};

}  // namespace mandelscope::output
