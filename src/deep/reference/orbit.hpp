#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "numeric/decimal.hpp"
#include "numeric/wide.hpp"

namespace mandelscope::deep {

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

// Computes an orbit a stretch at a time, so that nobody has to keep all of it.
class OrbitTracer {
 public:
  explicit OrbitTracer(const OrbitRequest& request);
  ~OrbitTracer();

  // Appends the next points, from step 0 on: a few milliseconds' worth, but no more than `most`.
  void advance(std::vector<WideComplex>& points, std::size_t most);

  std::optional<OrbitEnd> end() const;
  std::uint64_t points_traced() const;
  const std::vector<Approach>& approaches() const;
  // Of the latest point, by the request's.
  WideComplex derivative() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace mandelscope::deep
