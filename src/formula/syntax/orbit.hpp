#pragma once

#include <cstdint>
#include <vector>

#include "formula/syntax/situation.hpp"
#include "formula/syntax/tree.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope::syntax {

// An orbit ends, whatever its test says, once a part of z has reached 2^this. No orbit comes back from there,
// and a float still holds such an exponent exactly.
inline constexpr int kLog2Endless = 1 << 20;

// One point's orbit, by walking the tree in MPFR at the point's precision. It shares no arithmetic with the
// passes and the kernels, which are checked against it.
class Orbit {
 public:
  // The tree must outlive it. `place` is the column and the row.
  Orbit(const Tree& tree, const Situation& situation, const BigComplex& point,
        std::complex<double> place = {});

  // Takes a pass of the loop, and gives whether there is to be another.
  bool pass();
  std::uint64_t passes() const { return passes_; }
  const BigComplex& exact_z() const { return values_[kZ]; }
  std::complex<double> z() const { return {exact_z().re.to_double(), exact_z().im.to_double()}; }
  // Once it has ended: the escape value, if the smooth one is that.
  double value_with(double smooth) const;

 private:
  BigComplex number(std::complex<double> value) const;
  void run(const Block& block);
  BigComplex value_of(const Expression& expression);
  BigComplex of_one(const Term& term, const BigComplex& a);
  BigComplex set_seed(const std::array<double, 2>& seed);

  const Tree* tree_;
  Situation situation_;
  long bits_;
  std::vector<BigComplex> values_;
  std::array<double, 2> seed_{};
  double last_ = 0;
  std::uint64_t passes_ = 0;
};

}  // namespace mandelscope::syntax
