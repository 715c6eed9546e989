#pragma once

#include <cstdint>
#include <span>

#include "numeric/wide.hpp"

namespace mandelscope::deep {

// A run of perturbed steps, as z <- a (z + q z^2 + k z^3 + s z c) + b c + t c^2. A skip applies all but k,
// which measures what it leaves out.
struct Series {
  WideComplex a{1, 0};
  WideComplex b;
  WideComplex q;
  WideComplex k;
  WideComplex s;
  WideComplex t;
  int log2_z_guard = -kZeroExponent;
  int log2_c_guard = -kZeroExponent;
  std::uint64_t steps = 0;

  // A skip is accurate while |z| and |c| are below these.
  float log2_z_radius() const;
  float log2_c_radius() const;
};

// The series of the steps from each of these points of an orbit, none of them zero.
Series series_along(std::span<const WideComplex> points);

Series followed_by(const Series& x, const Series& y);

}  // namespace mandelscope::deep
