#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "numeric/decimal.hpp"
#include "numeric/wide.hpp"

namespace mandelscope {

// The orbit of a point, to serve the pixels around it.
struct OrbitRequest {
  DecimalComplex point;
  std::optional<DecimalComplex> julia;
  double log2_radius = 0;      // of the disc of pixels
  double log2_resolution = 0;  // rounding may move the point by about this much
  std::uint64_t max_steps = 0;
};

enum class OrbitEnd {
  Period,     // the disc has grown to cover zero, so pixels lose nothing by starting again there
  Escaped,    // and so do all pixels that still follow it
  Attracted,  // it has settled into a cycle
  Cut,        // at max_steps
};

// A step at which a smaller disc around the point covers zero than at any step before.
struct Approach {
  std::uint64_t step = 0;
  double log2_radius = 0;
};

struct Orbit {
  std::vector<WideComplex> points;  // from step 0
  std::vector<Approach> approaches;
  OrbitEnd end = OrbitEnd::Cut;
};

Orbit trace_orbit(const OrbitRequest& request, ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope
