#pragma once

#include <cstdint>

#include "numeric/wide.hpp"

namespace mandelscope {

// Notices when an orbit has settled into an attracting cycle. It compares the points nearest zero, where a
// double tells apart what would look alike anywhere else on the cycle.
class AttractionWatch {
 public:
  [[gnu::always_inline]] bool has_settled(const WideComplex& z, std::uint64_t step) {
    if (std::abs(z.real(nearest_.exponent) - nearest_.re) < 0x1p-28 && has_returned(z)) return true;
    if (step >= next_restart_ || is_clearly_nearer(z)) {
      if (step >= next_restart_) next_restart_ = 2 * step + 1;
      nearest_ = z;
      multiplier_norm_ = 1;
      multiplier_exponent_ = 0;
    }
    multiplier_norm_ *= z.re * z.re + z.im * z.im;
    multiplier_exponent_ += z.exponent + 1;
    if (multiplier_norm_ > 0x1p512) {
      multiplier_norm_ *= 0x1p-512;
      multiplier_exponent_ += 256;
    }
    return false;
  }

 private:
  [[gnu::noinline]] bool has_returned(const WideComplex& z) const {
    const WideComplex drift = z - nearest_;
    if (drift.exponent > z.exponent - 30) return false;
    const double contraction =
        1 - std::exp2(static_cast<double>(multiplier_exponent_)) * std::sqrt(multiplier_norm_);
    return contraction > 0 && drift.log2_abs() < z.log2_abs() - 30 + std::log2(contraction);
  }

  bool is_clearly_nearer(const WideComplex& z) const { return z.exponent < nearest_.exponent - 1; }

  WideComplex nearest_;
  // The multiplier since then has the size sqrt(norm) * 2^exponent.
  double multiplier_norm_ = 1;
  std::int64_t multiplier_exponent_ = 0;
  std::uint64_t next_restart_ = 0;
};

}  // namespace mandelscope
