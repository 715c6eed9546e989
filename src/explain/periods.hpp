#pragma once

#include <vector>

#include "base/progress.hpp"
#include "deep/find/minibrot.hpp"
#include "scene/scene.hpp"

namespace mandelscope::explain {

struct PeriodQuestion {
  catalogue::Fractal fractal;
  scene::View view;
  Size size;
  std::uint64_t longest_period = 0;
  double most_seconds = 0;

  bool operator==(const PeriodQuestion&) const = default;
};

// Whether the fractal has bulbs and minibrots to look for. A Julia set has none.
bool has_periods(const catalogue::Fractal& fractal);

// The bulbs and minibrots of a view, largest first. It searches ever smaller discs, so when its time is up it
// has the main ones.
std::vector<deep::Minibrot> find_periods(const PeriodQuestion& question, const Progress& progress);

}  // namespace mandelscope::explain
