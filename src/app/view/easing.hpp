#pragma once

#include <cmath>

namespace mandelscope::app {

// The share of the remaining way to cover in that time, so as to leave 1/e of it after `time_constant`.
inline double approach_share(double seconds, double time_constant) {
  return -std::expm1(-seconds / time_constant);
}

}  // namespace mandelscope::app
