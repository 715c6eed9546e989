#pragma once

#include <cstdint>
#include <vector>

#include "model/fractal.hpp"
#include "orbit/orbit.hpp"
#include "orbit/skip_table.hpp"

namespace mandelscope {

// The pixels that a reference is wanted for.
struct ReferenceNeed {
  DecimalComplex centre;
  Fractal fractal;
  double log2_pixel = 0;
  double log2_radius = 0;
  std::uint64_t steps = 0;
};

// An orbit for pixels to follow by perturbation, with its skips. It never changes once built.
//
// `points` begins with the orbit of zero, which a pixel rebases to. For a Julia set the orbit of the centre
// follows it.
struct Reference {
  ReferenceNeed built_for;
  std::vector<WideComplex> points;
  std::uint32_t start = 0;         // where a pixel begins
  std::uint32_t critical_end = 0;  // the last point of the orbit of zero
  SkipTable skips;
  std::vector<Approach> approaches;  // of the centre's orbit
  bool is_cut = false;               // whether it serves only built_for.steps
  double log2_finest_pixel = 0;
  // Rebasing at the end of the orbit rounds as if the centre were this far from the pixels.
  double log2_end_distance = 0;

  // A pixel that arrives here must rebase.
  bool is_last(std::uint32_t position) const {
    return position == critical_end || position + 1 == points.size();
  }
  // The steps that a disc of that radius around the centre takes to cover zero. No pixel escapes much sooner.
  std::uint64_t steps_to_spread(double log2_radius) const;
};

// Throws InputError if it would need more than `max_points`.
Reference build_reference(const ReferenceNeed& need, std::uint64_t max_points, bool with_skips,
                          ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope
