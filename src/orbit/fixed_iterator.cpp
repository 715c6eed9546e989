#include "orbit/fixed_iterator.hpp"

#include <gmpxx.h>

#include <algorithm>

#include "base/geometry.hpp"

namespace mandelscope {
namespace {

static_assert(GMP_NUMB_BITS == 64);
// Up to this size, half a schoolbook product beats GMP's whole one.
constexpr mp_size_t kSchoolbookLimbs = 100;
// From this size on, a product takes far longer than waking another thread.
constexpr mp_size_t kParallelLimbs = 500;

mp_size_t limbs_for(long fraction_bits) {
  return 1 + divide_rounding_up<long>(std::max(fraction_bits, 1L), GMP_NUMB_BITS);
}

std::vector<mp_limb_t> magnitude_of(BigFloat value, mp_size_t size) {
  mpfr_mul_2si(value.get(), value.get(), (size - 1) * GMP_NUMB_BITS, MPFR_RNDN);
  mpz_class integer;
  mpfr_get_z(integer.get_mpz_t(), value.get(), MPFR_RNDN);
  std::vector<mp_limb_t> limbs(size);
  for (mp_size_t i = 0; i < size; ++i) limbs[i] = mpz_getlimbn(integer.get_mpz_t(), i);
  return limbs;
}

// The limbs of a number without the zeros at either end: small values and short fractions multiply faster.
struct Trimmed {
  const mp_limb_t* limbs;
  mp_size_t first = 0;
  mp_size_t size;

  Trimmed(const mp_limb_t* all, mp_size_t count) : limbs(all), size(count) {
    while (size > 0 && limbs[size - 1] == 0) --size;
    for (; size > 0 && *limbs == 0; --size, ++first) ++limbs;
  }
};

// Only the limbs from size - 2 up, column by column: half the work, for an error of a few bits.
void multiply_high(mp_limb_t* product, const mp_limb_t* a, const mp_limb_t* b, mp_size_t size) {
  __extension__ using DoubleLimb = unsigned __int128;
  DoubleLimb sum = 0;
  for (mp_size_t column = size - 2; column < 2 * size; ++column) {
    mp_limb_t overflow = 0;
    const mp_size_t last = std::min(column, size - 1);
#pragma GCC unroll 4
    for (mp_size_t i = column - last; i <= last; ++i) {
      overflow += __builtin_add_overflow(sum, DoubleLimb{a[i]} * b[column - i], &sum);
    }
    product[column] = static_cast<mp_limb_t>(sum);
    sum = sum >> GMP_NUMB_BITS | DoubleLimb{overflow} << GMP_NUMB_BITS;
  }
}

void multiply(mp_limb_t* product, const mp_limb_t* left, const mp_limb_t* right, mp_size_t size) {
  if (size <= kSchoolbookLimbs) return multiply_high(product, left, right, size);
  Trimmed a(left, size);
  Trimmed b(right, size);
  if (a.size < b.size) std::swap(a, b);
  if (b.size == 0) {
    std::fill_n(product, 2 * size, 0);
    return;
  }
  mp_limb_t* const first = product + a.first + b.first;
  std::fill(product, first, 0);
  mpn_mul(first, a.limbs, a.size, b.limbs, b.size);
  std::fill(first + a.size + b.size, product + 2 * size, 0);
}

}  // namespace

FixedIterator::FixedIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits,
                             ThreadPool& pool)
    : pool_(pool),
      capacity_(limbs_for(max_fraction_bits)),
      used_(capacity_),
      re_(make_part(start.re, constant.re)),
      im_(make_part(start.im, constant.im)),
      sum_(capacity_),
      difference_(capacity_) {}

FixedIterator::Part FixedIterator::make_part(const BigFloat& start, const BigFloat& constant) const {
  Part part{magnitude_of(start, capacity_), mpfr_signbit(start.get()) != 0, magnitude_of(constant, capacity_),
            Limbs(2 * capacity_)};
  if (mpfr_signbit(constant.get())) mpn_neg(part.constant.data(), part.constant.data(), capacity_);
  return part;
}

void FixedIterator::step(long fraction_bits) {
  const mp_size_t wanted = std::min(limbs_for(fraction_bits), capacity_);
  while (used_ < wanted) {
    ++used_;
    *window(re_.magnitude) = *window(im_.magnitude) = 0;
  }
  const mp_limb_t* const x = window(re_.magnitude);
  const mp_limb_t* const y = window(im_.magnitude);
  const bool y_is_larger = mpn_cmp(x, y, used_) < 0;
  mpn_add_n(sum_.data(), x, y, used_);
  mpn_sub_n(difference_.data(), y_is_larger ? y : x, y_is_larger ? x : y, used_);

  // Two products serve: the real part is (x + y)(x - y), and the imaginary part 2xy.
  const auto make_product = [&](std::size_t which) {
    if (which == 0) return multiply(re_.product.data(), sum_.data(), difference_.data(), used_);
    multiply(im_.product.data(), x, y, used_);
    mp_limb_t* const kept = im_.product.data() + used_ - 2;
    mpn_lshift(kept, kept, used_ + 1, 1);
  };
  if (used_ >= kParallelLimbs) {
    pool_.for_each(2, make_product);
  } else {
    make_product(0);
    make_product(1);
  }
  set_to_constant_plus_product(im_, re_.negative != im_.negative);
  set_to_constant_plus_product(re_, y_is_larger);
  used_ = wanted;
}

void FixedIterator::set_to_constant_plus_product(Part& part, bool product_is_negative) const {
  mp_limb_t* const result = window(part.magnitude);
  const mp_limb_t* const product = part.product.data() + used_ - 1;
  if (product_is_negative) {
    mpn_sub_n(result, window(part.constant), product, used_);
  } else {
    mpn_add_n(result, window(part.constant), product, used_);
  }
  part.negative = result[used_ - 1] >> (GMP_NUMB_BITS - 1) != 0;
  if (part.negative) mpn_neg(result, result, used_);
}

WideComplex FixedIterator::value() const {
  const mp_size_t lowest = capacity_ - used_;
  mp_size_t top = capacity_ - 1;
  while (top > lowest + 1 && (re_.magnitude[top] | im_.magnitude[top]) == 0) --top;
  const auto leading = [top](const Part& part) {
    const double value =
        static_cast<double>(part.magnitude[top]) + static_cast<double>(part.magnitude[top - 1]) * 0x1p-64;
    return part.negative ? -value : value;
  };
  return {leading(re_), leading(im_), static_cast<int>((top + 1 - capacity_) * GMP_NUMB_BITS)};
}

}  // namespace mandelscope
