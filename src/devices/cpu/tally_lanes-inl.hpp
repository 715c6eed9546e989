// The types and operations of numeric/wide.h's language, in SIMD. Included once for each target.
#if defined(MANDELSCOPE_TALLY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANDELSCOPE_TALLY_LANES_INL
#undef MANDELSCOPE_TALLY_LANES_INL
#else
#define MANDELSCOPE_TALLY_LANES_INL
#endif

#include <concepts>

#include "devices/cpu/pack-inl.hpp"

#define STRUCT(name) struct name
#define FUNCTION static HWY_INLINE
#define AS(type, value) static_cast<type>(value)
#define CHOOSE(condition, a, b) choose(condition, a, b)
#define ABS(value) abs(value)
#define INVERSE_SQRT(value) (1.0f / sqrt(value))
#define BITS_OF(value) bits_of(value)
#define FLOAT_WITH_BITS(bits) with_bits(bits)

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE::tally_lanes {

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
constexpr std::size_t kStep = hn::MaxLanes(FloatTag());
// Two overlap their latencies.
constexpr std::size_t kVectors = kStep < 16 ? 2 : 1;
constexpr std::size_t kWidth = kStep * kVectors;

struct Bools {
  hn::Mask<FloatTag> v[kVectors];
};

struct Ints {
  hn::Vec<IntTag> v[kVectors];

  Ints() = default;
  HWY_INLINE Ints(std::same_as<int> auto each) { FOR_EACH_VECTOR(k) v[k] = hn::Set(IntTag(), each); }
};
// No sign bit is set in any.
using Bits = Ints;

struct Floats {
  hn::Vec<FloatTag> v[kVectors];

  Floats() = default;
  HWY_INLINE Floats(std::same_as<float> auto each) { FOR_EACH_VECTOR(k) v[k] = hn::Set(FloatTag(), each); }
  HWY_INLINE explicit Floats(const Ints& whole) {
    FOR_EACH_VECTOR(k) v[k] = hn::ConvertTo(FloatTag(), whole.v[k]);
  }
};

#define LANEWISE(Result, name, expression, ...)  \
  HWY_INLINE Result name(__VA_ARGS__) {          \
    Result result;                               \
    FOR_EACH_VECTOR(k) result.v[k] = expression; \
    return result;                               \
  }
#define BINARY(Type, name, operation) \
  LANEWISE(Type, name, hn::operation(a.v[k], b.v[k]), const Type& a, const Type& b)
#define COMPARISON(Type, name, operation)                                                         \
  LANEWISE(Bools, name, hn::RebindMask(FloatTag(), hn::operation(a.v[k], b.v[k])), const Type& a, \
           const Type& b)

BINARY(Floats, operator+, Add)
BINARY(Floats, operator-, Sub)
BINARY(Floats, operator*, Mul)
BINARY(Floats, operator/, Div)
BINARY(Floats, min, Min)
BINARY(Floats, max, Max)
BINARY(Ints, operator+, Add)
BINARY(Ints, operator-, Sub)
BINARY(Ints, operator*, Mul)
BINARY(Ints, min, Min)
BINARY(Ints, max, Max)
BINARY(Bools, operator&&, And)
BINARY(Bools, operator||, Or)
COMPARISON(Floats, operator<, Lt)
COMPARISON(Floats, operator<=, Le)
COMPARISON(Ints, operator<, Lt)
COMPARISON(Ints, operator==, Eq)
LANEWISE(Floats, operator-, hn::Neg(a.v[k]), const Floats& a)
LANEWISE(Floats, abs, hn::Abs(a.v[k]), const Floats& a)
LANEWISE(Floats, sqrt, hn::Sqrt(a.v[k]), const Floats& a)
LANEWISE(Floats, mul_add, hn::MulAdd(a.v[k], b.v[k], c.v[k]), const Floats& a, const Floats& b,
         const Floats& c)
LANEWISE(Floats, neg_mul_add, hn::NegMulAdd(a.v[k], b.v[k], c.v[k]), const Floats& a, const Floats& b,
         const Floats& c)
LANEWISE(Floats, choose, hn::IfThenElse(is.v[k], a.v[k], b.v[k]), const Bools& is, const Floats& a,
         const Floats& b)
LANEWISE(Floats, with_bits, hn::BitCast(FloatTag(), a.v[k]), const Ints& a)
LANEWISE(Floats, load_floats, hn::LoadU(FloatTag(), row + k * kStep), const float* row)
LANEWISE(Ints, operator-, hn::Neg(a.v[k]), const Ints& a)
LANEWISE(Ints, operator<<, hn::ShiftLeftSame(a.v[k], bits), const Ints& a, int bits)
LANEWISE(Ints, operator>>, hn::ShiftRightSame(a.v[k], bits), const Ints& a, int bits)
LANEWISE(Ints, choose, hn::IfThenElse(hn::RebindMask(IntTag(), is.v[k]), a.v[k], b.v[k]), const Bools& is,
         const Ints& a, const Ints& b)
LANEWISE(Ints, whole_of, hn::ConvertTo(IntTag(), a.v[k]), const Floats& a)
LANEWISE(Ints, bits_of, hn::BitCast(IntTag(), a.v[k]), const Floats& a)

#undef COMPARISON
#undef BINARY
#undef LANEWISE

HWY_INLINE Ints clamp(const Ints& value, const Ints& low, const Ints& high) {
  return min(max(value, low), high);
}

HWY_INLINE void store_floats(const Floats& values, float* row) {
  FOR_EACH_VECTOR(k) hn::StoreU(values.v[k], FloatTag(), row + k * kStep);
}

}  // namespace mandelscope::devices::HWY_NAMESPACE::tally_lanes
HWY_AFTER_NAMESPACE();

#endif
