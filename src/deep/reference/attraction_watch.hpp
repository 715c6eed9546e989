#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "numeric/wide.hpp"
#include "numeric/wide_matrix.hpp"

namespace mandelscope::deep {

// How much a run of steps lengthens a small offset. For z^2 + c it takes each z that is squared.
class QuadraticMultiplier {
 public:
  [[gnu::always_inline]] void take(const WideComplex& z) {
    norm_ *= z.re * z.re + z.im * z.im;
    exponent_ += z.exponent + 1;
    if (norm_ > 0x1p512) {
      norm_ *= 0x1p-512;
      exponent_ += 256;
    }
  }
  double size() const { return std::exp2(static_cast<double>(exponent_)) * std::sqrt(norm_); }

 private:
  double norm_ = 1;
  std::int64_t exponent_ = 0;
};

// The same for any formula, from each step's Jacobian.
class MatrixMultiplier {
 public:
  void take(const WideMatrix& jacobian) { product_ = jacobian * product_; }
  double size() const { return std::exp2(product_.log2_spectral_radius()); }

 private:
  WideMatrix product_ = WideMatrix::identity();
};

// Notices when an orbit has settled into an attracting cycle. It compares the points nearest zero, where a
// double tells apart what would look alike anywhere else on the cycle.
template <typename Multiplier>
class AttractionWatch {
 public:
  // The caller must give it each step between two calls of has_settled.
  Multiplier& multiplier() { return multiplier_; }

  // `line` is the one of a hybrid that comes next: a cycle must return to that too.
  [[gnu::always_inline]] bool has_settled(const WideComplex& z, std::uint64_t step, std::size_t line = 0) {
    if (std::abs(z.real(nearest_.exponent) - nearest_.re) < 0x1p-28 && line == line_ && has_returned(z))
      return true;
    if (step >= next_restart_ || is_clearly_nearer(z)) {
      if (step >= next_restart_) next_restart_ = 2 * step + 1;
      nearest_ = z;
      line_ = line;
      multiplier_ = {};
    }
    return false;
  }

 private:
  [[gnu::noinline]] bool has_returned(const WideComplex& z) const {
    const WideComplex drift = z - nearest_;
    if (drift.exponent > z.exponent - 30) return false;
    const double contraction = 1 - multiplier_.size();
    return contraction > 0 && drift.log2_abs() < z.log2_abs() - 30 + std::log2(contraction);
  }

  bool is_clearly_nearer(const WideComplex& z) const { return z.exponent < nearest_.exponent - 1; }

  WideComplex nearest_;
  std::size_t line_ = 0;
  Multiplier multiplier_;  // since then
  std::uint64_t next_restart_ = 0;
};

}  // namespace mandelscope::deep
