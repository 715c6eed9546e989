#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "deep/laps/cycle_skips.hpp"
#include "deep/skips/leaves.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// The orbit of a point, to serve the pixels around it.
struct OrbitRequest {
  DecimalComplex point;
  std::optional<DecimalComplex> julia;
  double log2_radius = 0;      // of the disc of pixels
  double log2_resolution = 0;  // rounding may move the point by about this much
  std::uint64_t max_steps = 0;
  double least_lap_seconds = 0;  // that a first series must save, unless the orbit lingers in its laps
  bool only_escapes = false;     // whether it goes on past its period, and once it is attracted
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

// Computes an orbit a segment at a time, so that nobody has to keep all of it. Where it pays, a whole lap of
// a minibrot is one move.
class OrbitTracer {
 public:
  // A Julia set's orbit takes laps only if it starts at the constant, or follows one that does: `earlier`,
  // which is of no further use.
  OrbitTracer(const OrbitRequest& request, ThreadPool& pool, const Progress& progress,
              OrbitTracer* earlier = nullptr);
  ~OrbitTracer();

  // Makes the next moves: a few milliseconds' worth, unless it builds a series, but no more than `most`. It
  // takes no lap of fewer steps than `shortest_lap`.
  void advance(Segment& segment, std::size_t most, std::uint64_t shortest_lap = 0);

  std::optional<OrbitEnd> end() const;
  const std::vector<Approach>& approaches() const;
  // The polynomial of a lap that it has taken.
  LapPolynomial polynomial_of(std::uint64_t lap_steps) const;

  // These describe the latest point of the orbit.
  std::uint64_t steps() const;
  WideComplex point() const;
  BigComplex exact_point();
  WideComplex derivative() const;  // by the request's point
  WideComplex growth() const;      // the derivative by the orbit's first point after zero

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace mandelscope::deep
