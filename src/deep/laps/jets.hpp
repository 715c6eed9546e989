#pragma once

#include <vector>

#include "deep/digits/long_complex.hpp"

namespace mandelscope::deep {

// A polynomial in w that is cut at some degree: its coefficients, the lowest first. A jet of one coefficient
// is a number.
using Jet = std::vector<LongComplex>;

// How exact a jet has to be: its value may err by 2^log2_error while |w| is at most 2^log2_radius.
struct JetTolerance {
  double log2_error = 0;
  double log2_radius = 0;
};

// Multiplies jets. Large ones are shared among the pool's threads, by their coefficients.
class JetArithmetic {
 public:
  JetArithmetic(int digit_bits, ThreadPool& pool);

  // x y + addend, to the degree of y. The addend may be null, and the result must be neither factor.
  void multiply_add(Jet& result, std::span<const LongComplex> x, const Jet& y, const LongComplex* addend,
                    JetTolerance tolerance);
  WideComplex to_wide(const LongComplex& value) const { return workers_.front().arithmetic.to_wide(value); }
  int digit_bits() const { return workers_.front().arithmetic.digit_bits(); }

 private:
  struct Worker {
    LongArithmetic arithmetic;
    std::vector<LongProduct> products;
  };

  std::vector<Worker> workers_;
  ThreadPool& pool_;
};

}  // namespace mandelscope::deep
