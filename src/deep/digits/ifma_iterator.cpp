#include "deep/digits/ifma_iterator.hpp"

#include <algorithm>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace mandelscope::deep {
namespace {

constexpr std::size_t kIfmaLanes = 8;
constexpr int kIfmaBits = IfmaIterator::kFormat.digit_bits;
constexpr std::int64_t kIfmaBase = std::int64_t{1} << kIfmaBits;
constexpr std::int64_t kIfmaOne = std::int64_t{1} << IfmaIterator::kFormat.first_fraction_bits;
// Factors must not be negative, so this is added to each. It is more than |x| + |y|.
constexpr std::int64_t kFactorOffset = 8;
// Each column lends this much to the next, which keeps that from being negative.
constexpr std::int64_t kColumnLoan = 64;

// The digits for that many bits, rounded up to whole vectors.
constexpr std::size_t ifma_digits_for(long fraction_bits) {
  constexpr long kLostBits = 16;  // to the columns that are left out
  const auto digits = static_cast<std::size_t>(fraction_bits + kLostBits + 2) / kIfmaBits + 1;
  return (digits + kIfmaLanes - 1) / kIfmaLanes * kIfmaLanes;
}

#if defined(__x86_64__)

#define WITH_IFMA gnu::target("avx512f,avx512ifma")

[[WITH_IFMA, gnu::always_inline]] inline __m512i vector_at(const std::int64_t* digits) {
  return _mm512_loadu_si512(digits);
}

// The halves of a vector of columns of one product.
struct Halves {
  __m512i high;
  __m512i low;

  [[WITH_IFMA, gnu::always_inline]] void add(std::int64_t digit, const std::int64_t* others) {
    high = _mm512_madd52hi_epu64(high, _mm512_set1_epi64(digit), vector_at(others));
    low = _mm512_madd52lo_epu64(low, _mm512_set1_epi64(digit), vector_at(others));
  }
};

// With the offset k, (x + y + k)(x - y + k) is x^2 - y^2 + 2kx + k^2, and (x + k)(y + k) is xy + k(x + y) +
// k^2. The factors' digits are shifted by two bits, so that their products split where digits do.
[[WITH_IFMA]] void square_with_ifma(std::array<std::int64_t*, 2> z,
                                    std::array<const std::int64_t*, 2> constant, std::size_t count) {
  constexpr std::size_t kRoom = ifma_digits_for(IfmaIterator::kMaxFractionBits) + kIfmaLanes;
  constexpr int kPointBits = kIfmaBits - IfmaIterator::kFormat.first_fraction_bits;
  // Two for each product, after a vector of zeros.
  alignas(64) std::array<std::array<std::int64_t, kRoom>, 4> factors;
  for (auto& factor : factors) _mm512_store_si512(factor.data(), __m512i{});
  __m512i offset{kFactorOffset * kIfmaOne};
  // Each digit of x - y borrows twice the base from the one before.
  __m512i borrowed = (__m512i{} + 2 * kIfmaBase - 2) - __m512i{2 * kIfmaBase};
  for (std::size_t at = 0; at < count; at += kIfmaLanes) {
    const __m512i x = vector_at(z[0] + at);
    const __m512i y = vector_at(z[1] + at);
    _mm512_store_si512(&factors[0][kIfmaLanes + at], (x + y + offset) << 2);
    _mm512_store_si512(&factors[1][kIfmaLanes + at], (x - y + offset + borrowed) << 2);
    _mm512_store_si512(&factors[2][kIfmaLanes + at], (x + offset) << 2);
    _mm512_store_si512(&factors[3][kIfmaLanes + at], (y + offset) << 2);
    offset = __m512i{};
    borrowed = __m512i{} + 2 * kIfmaBase - 2;
  }

  // From the last columns up, so that each vector finds the carries of the one after it.
  __m512i later_carries[2]{};
  __m512i highs[2]{};
  __m512i lows[2]{};
  for (std::size_t at = count + kIfmaLanes; at > 0;) {
    at -= kIfmaLanes;
    // The products of the vector before it, whose last low half belongs to its first column.
    Halves sums[2][2]{};
    for (std::size_t i = 0; i < at; i += 2) {
#pragma GCC unroll 4
      for (std::size_t each = 0; each < 4; ++each) {
        const std::size_t part = each / 2;
        const std::size_t digit = i + each % 2;
        sums[part][each % 2].add(factors[2 * part][kIfmaLanes + digit], &factors[2 * part + 1][at - digit]);
      }
    }
    const __m512i x = at < count ? vector_at(z[0] + at) : __m512i{};
    const __m512i y = at < count ? vector_at(z[1] + at) : __m512i{};
#pragma GCC unroll 2
    for (int part = 0; part < 2; ++part) {
      const __m512i earlier_lows = sums[part][0].low + sums[part][1].low;
      if (at < count) {
        const __m512i low = __builtin_shufflevector(earlier_lows, lows[part], 7, 8, 9, 10, 11, 12, 13, 14);
        const __m512i column = ((highs[part] + (low >> 4)) << (kPointBits + part)) -
                               (part == 0 ? x : x + y) * (2 * kFactorOffset) + vector_at(constant[part] + at);
        const __m512i carries = column >> kIfmaBits;
        const __m512i first_only{at == 0 ? -1 : 0};
        _mm512_storeu_si512(
            z[part] + at, (column & (first_only | (kIfmaBase - 1))) +
                              __builtin_shufflevector(carries, later_carries[part], 1, 2, 3, 4, 5, 6, 7, 8));
        later_carries[part] = carries;
      }
      highs[part] = sums[part][0].high + sums[part][1].high;
      lows[part] = earlier_lows;
    }
  }
}

#endif

}  // namespace

bool IfmaIterator::is_supported() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx512ifma") != 0;
#else
  return false;
#endif
}

IfmaIterator::IfmaIterator(const BigComplex& constant, long max_fraction_bits)
    : capacity_(ifma_digits_for(max_fraction_bits)), used_(capacity_) {
  static_assert(ifma_digits_for(kMaxFractionBits) <= std::tuple_size_v<Digits>);
  const auto fill = [&](Digits& digits, const BigFloat& value, std::int64_t offsets_squared) {
    std::ranges::copy(digits_of(value, kFormat.first_fraction_bits, kIfmaBits, capacity_), digits.begin());
    for (std::int64_t& digit : digits) digit += kColumnLoan * kIfmaBase - kColumnLoan;
    digits[0] -= kColumnLoan * kIfmaBase + offsets_squared * kFactorOffset * kFactorOffset * kIfmaOne;
  };
  fill(constant_re_, constant.re, 1);
  fill(constant_im_, constant.im, 2);
}

void IfmaIterator::step(long fraction_bits) {
  const std::size_t count = std::min(ifma_digits_for(fraction_bits), capacity_);
  for (; used_ < count; ++used_) re_[used_] = im_[used_] = 0;
  used_ = count;
#if defined(__x86_64__)
  square_with_ifma({re_.data(), im_.data()}, {constant_re_.data(), constant_im_.data()}, count);
#endif
}

void IfmaIterator::assign(std::span<const ComplexDigit> digits) {
  for (used_ = 0; used_ < digits.size(); ++used_) {
    re_[used_] = digits[used_][0];
    im_[used_] = digits[used_][1];
  }
}

}  // namespace mandelscope::deep
