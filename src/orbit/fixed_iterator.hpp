#pragma once

#include <gmp.h>

#include <vector>

#include "base/thread_pool.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {

// z <- z^2 + c in fixed point on GMP's limbs, with a precision that may change at every step.
class FixedIterator {
 public:
  // The parts of `start` and `constant`, and of every z, must stay below 2^30.
  FixedIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits,
                ThreadPool& pool);

  // The new z is right to about that many bits after the point.
  void step(long fraction_bits);
  WideComplex value() const;

 private:
  // Least significant first, with the integer part in the last limb. Only the last `used_` limbs count.
  using Limbs = std::vector<mp_limb_t>;
  struct Part {
    Limbs magnitude;
    bool negative = false;
    Limbs constant;  // two's complement
    Limbs product;
  };

  Part make_part(const BigFloat& start, const BigFloat& constant) const;
  void set_to_constant_plus_product(Part& part, bool product_is_negative) const;
  mp_limb_t* window(Limbs& limbs) const { return limbs.data() + (capacity_ - used_); }

  ThreadPool& pool_;
  mp_size_t capacity_;
  mp_size_t used_;
  Part re_;
  Part im_;
  Limbs sum_;
  Limbs difference_;
};

}  // namespace mandelscope
