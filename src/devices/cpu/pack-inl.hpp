// Several SIMD vectors that act as one, so that their latencies overlap. Included once for each target.
#if defined(MANDELSCOPE_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANDELSCOPE_PACK_INL
#undef MANDELSCOPE_PACK_INL
#else
#define MANDELSCOPE_PACK_INL
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#define FOR_EACH_VECTOR(k) _Pragma("GCC unroll 16") for (std::size_t k = 0; (k) < kVectors; ++(k))
#define MUL_ADD(a, b, c) mul_add(a, b, c)
#define NEG_MUL_ADD(a, b, c) neg_mul_add(a, b, c)

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One bit for each lane of a pack.
using LaneBits = std::uint64_t;

template <typename T>
constexpr std::size_t kVectorLanes = hn::MaxLanes(hn::ScalableTag<T>());

template <typename T, std::size_t kLanes>
struct Pack {
  using Tag = hn::CappedTag<T, kLanes>;
  static constexpr std::size_t kStep = hn::MaxLanes(Tag());
  static constexpr std::size_t kVectors = kLanes / kStep;

  hn::Vec<Tag> vectors[kVectors];

  static HWY_INLINE Pack all(T value) {
    Pack result;
    FOR_EACH_VECTOR(k) result.vectors[k] = hn::Set(Tag(), value);
    return result;
  }
  static HWY_INLINE Pack load(const T* values) {
    Pack result;
    FOR_EACH_VECTOR(k) result.vectors[k] = hn::LoadU(Tag(), values + k * kStep);
    return result;
  }
  HWY_INLINE void store(T* values) const {
    FOR_EACH_VECTOR(k) hn::StoreU(vectors[k], Tag(), values + k * kStep);
  }
  HWY_INLINE void store_as_floats(float* values) const {
    if constexpr (sizeof(T) == sizeof(float)) {
      store(values);
    } else {
      const hn::Rebind<float, Tag> narrow;
      FOR_EACH_VECTOR(k) hn::StoreU(hn::DemoteTo(narrow, vectors[k]), narrow, values + k * kStep);
    }
  }

  // The least and the greatest of the vectors, lane by lane.
  HWY_INLINE auto least() const {
    auto result = vectors[0];
    FOR_EACH_VECTOR(k) if (k > 0) result = hn::Min(result, vectors[k]);
    return result;
  }
  HWY_INLINE auto greatest() const {
    auto result = vectors[0];
    FOR_EACH_VECTOR(k) if (k > 0) result = hn::Max(result, vectors[k]);
    return result;
  }
  HWY_INLINE T greatest_lane() const { return hn::GetLane(hn::MaxOfLanes(Tag(), greatest())); }
};

#define PACK_TEMPLATE \
  template <typename T, std::size_t kLanes, std::size_t kVectors = Pack<T, kLanes>::kVectors>
#define PACK_FUNCTION(name, expression, ...)                   \
  PACK_TEMPLATE HWY_INLINE Pack<T, kLanes> name(__VA_ARGS__) { \
    Pack<T, kLanes> result;                                    \
    FOR_EACH_VECTOR(k) result.vectors[k] = expression;         \
    return result;                                             \
  }
#define PACK const Pack<T, kLanes>&

PACK_FUNCTION(operator+, hn::Add(a.vectors[k], b.vectors[k]), PACK a, PACK b)
PACK_FUNCTION(operator-, hn::Sub(a.vectors[k], b.vectors[k]), PACK a, PACK b)
PACK_FUNCTION(operator*, hn::Mul(a.vectors[k], b.vectors[k]), PACK a, PACK b)
PACK_FUNCTION(abs, hn::Abs(a.vectors[k]), PACK a)
PACK_FUNCTION(max, hn::Max(a.vectors[k], b.vectors[k]), PACK a, PACK b)
PACK_FUNCTION(mul_add, hn::MulAdd(a.vectors[k], b.vectors[k], c.vectors[k]), PACK a, PACK b, PACK c)
PACK_FUNCTION(neg_mul_add, hn::NegMulAdd(a.vectors[k], b.vectors[k], c.vectors[k]), PACK a, PACK b, PACK c)

// The lanes where a <= b. A NaN is in none.
PACK_TEMPLATE HWY_INLINE LaneBits at_most(PACK a, PACK b) {
  LaneBits bits = 0;
  FOR_EACH_VECTOR(k) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(typename Pack<T, kLanes>::Tag(), hn::Le(a.vectors[k], b.vectors[k]), bytes);
    const LaneBits part = Pack<T, kLanes>::kStep > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
    bits |= part << (k * Pack<T, kLanes>::kStep);
  }
  return bits;
}

#undef PACK
#undef PACK_FUNCTION
#undef PACK_TEMPLATE

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
