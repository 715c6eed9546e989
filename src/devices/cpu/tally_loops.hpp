#pragma once

#include <variant>

#include "colour/channels/tally_plan.hpp"
#include "deep/reference/orbit_table.hpp"

// Brings tallies up to date with what their lanes have just done, or are about to do.
namespace mandelscope::devices {

// Complex numbers in units of 2^exponent: a row of real parts, and then one of imaginary parts.
struct LaneRows {
  const float* values = nullptr;
  std::size_t length = 0;  // of a row
  int exponent = 0;
};

// Steps of z^2 + c from each of these points in turn, which follow each other in memory. Their exponent is 0.
struct PlainSteps {
  LaneRows points;
  std::size_t steps;
};

// One step from a point of any size.
struct WideStep {
  LaneRows point;
};

struct QuadraticSkipFrom {
  const deep::Skip& skip;
  const float* tally;
  LaneRows z;  // from the reference
  LaneRows c;
};

// A cycle's skip, by its derivatives. Only tallies that look at no point take it.
struct CycleSkipBy {
  LaneRows z;
  LaneRows c;
};

// A step of any other formula, from its rows of results: RESULT_POINT, and RESULT_SLOPE if that is needed.
struct FormulaStep {
  const float* results;
  std::size_t length;  // of a row
  int phase;
};

struct FormulaSkip {
  glm::vec2 by_z;  // its derivative, in units of 2^exponent
  int exponent;
  std::uint32_t steps;
  const float* tally;
};

using TallyMove =
    std::variant<PlainSteps, WideStep, QuadraticSkipFrom, CycleSkipBy, FormulaStep, FormulaSkip>;

// It goes on to a multiple of two float vectors or of 16 lanes, whichever is less.
void advance_tallies(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                     const TallyMove& move);

// row <- values * scale + offset, up to a multiple of 16 lanes.
template <typename T>
[[gnu::always_inline]] inline void fill_row(float* __restrict row, const T* __restrict values,
                                            std::size_t lanes, double scale = 1, double offset = 0) {
  const auto own_scale = static_cast<T>(scale);
  const auto own_offset = static_cast<T>(offset);
  for (std::size_t first = 0; first < lanes; first += 16) {
    for (std::size_t lane = 0; lane < 16; ++lane)
      row[first + lane] = static_cast<float>(values[first + lane] * own_scale + own_offset);
  }
}

}  // namespace mandelscope::devices
