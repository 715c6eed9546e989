#pragma once

#include <cmath>

#include "base/progress.hpp"
#include "formula/program/exact_orbit.hpp"
#include "numeric/big_float.hpp"
#include "scene/scene.hpp"

namespace mandelscope::render {

struct ExactPixel {
  double value = HUGE_VAL;
  double slope = 0;  // how much that changes across a pixel
  bool is_well_conditioned = false;
  double leeway = 0;         // how far from `value` a right one may be, where only the count is known
  double least = -HUGE_VAL;  // of an ill-conditioned pixel: a value below this is wrong all the same
};

// The point at a position, with bits enough for any orbit of that view.
BigComplex exact_point_at(const scene::Scene& scene, Size size, glm::dvec2 position);

// Iterates the points of one picture directly in MPFR. Any thread may use it. The scene must outlive it.
class ExactPicture {
 public:
  ExactPicture(const scene::Scene& scene, Size size);

  // With `only_if_tame`, it gives up as soon as the pixel is clearly chaotic. A typed formula is judged by
  // walking its tree.
  ExactPixel at(glm::dvec2 position, std::uint64_t limit, bool only_if_tame, const Progress& progress) const;

 private:
  const scene::Scene& scene_;
  Size size_;
  std::shared_ptr<const program::ExactProgram> program_;  // of lines, unless they are z^2 + c by name
};

}  // namespace mandelscope::render
