#pragma once

#include "formula/routine/builder.hpp"

namespace mandelscope::passes {

// re * 2^exponent + i im * 2^im_exponent. The exponents differ only in a value from a reference's table,
// where a fold may ask for the sign of a part that is far smaller than the other.
struct Complex {
  routine::Real re;
  routine::Real im;
  routine::Real exponent;
  routine::Real im_exponent;
  // Whether its exponents are 0, and it cannot leave the range of its number type, or is not asked to stay in
  // it.
  bool is_narrow = true;
  // Otherwise its digits are below 2^growth, and have been through so many sums that may have cancelled.
  int growth = 1;
  int cancellations = 0;
  int factors = 1;  // of a narrow product, since its range was last checked

  bool is_zero() const { return re.is_zero() && im.is_zero(); }
  Complex with_parts(routine::Real new_re, routine::Real new_im) const {
    Complex changed = *this;
    changed.re = new_re;
    changed.im = new_im;
    return changed;
  }
};

Complex flipped(Complex a);
Complex real_part(Complex a);

// The remainders of graph::Op::ExpTail and its like.
enum class Tail { Exp, Log, Sin, Cos };

// Complex arithmetic in terms of reals. Branches, and the signs of zeros that choose them, are Fractint's.
class Arithmetic {
 public:
  struct Options {
    // Whether numbers carry an exponent of their own, which gives them any range at about four times the
    // cost.
    bool is_wide = false;
    bool divides_by_reciprocal = false;  // which is quicker, but 6 / 3 need not be 2
    bool has_rough_logarithms = false;   // the device's own, in floats
  };

  Arithmetic(routine::Builder& builder, Options options)
      : options_(options), zero_(builder.constant(0)), in_range_(builder.constant(1)) {}

  // Whether no narrow quotient, function or high power so far has come near the ends of its type's range.
  routine::Real is_in_range() const { return in_range_; }

  // Promises that no sum is exactly zero for any reason but chance, which spares normalising it before the
  // next.
  void trust_sums() { aligned_cancellations_ = 1; }

  // A number of modest size, such as a truth or an exponent.
  Complex small(routine::Real re) const { return small(re, zero_); }
  Complex small(routine::Real re, routine::Real im) const { return {re, im, zero_, zero_}; }
  Complex number(const DecimalComplex& value, routine::Stage stage);
  // Digits of any size, in units of 2^exponent.
  Complex scaled(routine::Real re, routine::Real im, routine::Real exponent) const;
  // The same number with its larger part in [1, 2), unless the arithmetic is narrow.
  Complex normalised(Complex a) const;
  // The same number with no exponent. An exponent beyond `reach` is cut to it, so the direction survives.
  Complex narrowed(Complex a, double reach = 0) const;
  // Both numbers, in the units of the larger.
  std::pair<Complex, Complex> aligned(Complex a, Complex b) const;

  Complex sum(Complex a, Complex b, bool subtracts) const;
  Complex product(Complex a, Complex b);
  Complex quotient(Complex a, Complex b);
  Complex norm(Complex a) const;
  Complex linear(Complex a, Complex of_one, Complex of_i) const;
  Complex fold_delta(Complex reference, Complex delta) const;
  Complex chosen(routine::Real condition, Complex a, Complex b) const;
  Complex compared(routine::Op comparison, Complex a, Complex b) const;
  Complex floor_of(Complex a) const;
  routine::Real exponent_of(Complex a) const;
  routine::Real log2_size(Complex a) const;
  Complex power_of_two(routine::Real exponent) const;

  // The functions below are defined in complex_functions.cpp.
  Complex root(Complex a);
  Complex exponential(Complex a);
  Complex logarithm(Complex a);
  Complex power(Complex base, Complex exponent);
  Complex sine(Complex a, bool is_cosine);
  Complex tangent(Complex a, bool is_inverted);
  Complex tail(Complex a, Tail kind);

 private:
  Complex tidied(Complex a, int most_cancellations) const;
  void require_modest(routine::Real norm, const Complex& unless_zero);
  void require_modest_growth(routine::Real logarithm);

  Options options_;
  routine::Real zero_;
  routine::Real in_range_;
  int aligned_cancellations_ = 0;
};

}  // namespace mandelscope::passes
