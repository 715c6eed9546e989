// Sums the polynomials of a cycle's skip for a pack of lanes. Included once for each target.
#if defined(MANDELSCOPE_CYCLE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANDELSCOPE_CYCLE_LANES_INL
#undef MANDELSCOPE_CYCLE_LANES_INL
#else
#define MANDELSCOPE_CYCLE_LANES_INL
#endif

#include "deep/laps/cycle_skips.hpp"
#include "devices/cpu/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {

template <typename T, std::size_t kLanes>
struct ComplexPack {
  using Lanes = Pack<T, kLanes>;

  Lanes re;
  Lanes im;

  static HWY_INLINE ComplexPack all(std::complex<double> value) {
    return {Lanes::all(static_cast<T>(value.real())), Lanes::all(static_cast<T>(value.imag()))};
  }
  HWY_INLINE ComplexPack times_plus(const ComplexPack& factor, const ComplexPack& term) const {
    return {neg_mul_add(im, factor.im, mul_add(re, factor.re, term.re)),
            mul_add(im, factor.re, mul_add(re, factor.im, term.im))};
  }
  HWY_INLINE ComplexPack times(double factor) const {
    return {re * Lanes::all(static_cast<T>(factor)), im * Lanes::all(static_cast<T>(factor))};
  }
};

// A polynomial at x, and its derivative if that is wanted.
template <typename Values, bool kWantsSlope>
struct PolynomialAt {
  Values value = Values::all(0);
  Values slope = Values::all(0);

  HWY_INLINE PolynomialAt(std::span<const std::complex<double>> terms, const Values& x) {
    for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
      if (kWantsSlope) slope = slope.times_plus(x, value);
      value = value.times_plus(x, Values::all(*term));
    }
  }
};

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
