#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "colour/channels/tally_plan.hpp"
#include "scene/sample.hpp"

#define STRUCT(name) struct name
#define FUNCTION [[gnu::always_inline]] inline
#define AS(type, value) static_cast<type>(value)
#define CHOOSE(condition, a, b) ((condition) ? (a) : (b))
#define MUL_ADD(a, b, c) ((a) * (b) + (c))
#define NEG_MUL_ADD(a, b, c) ((c) - (a) * (b))
#define ABS(value) std::abs(value)
#define ATAN2(y, x) std::atan2(y, x)
#define INVERSE_SQRT(value) (1 / std::sqrt(value))
#define BITS_OF(value) std::bit_cast<Bits>(value)
#define FLOAT_WITH_BITS(bits) std::bit_cast<float>(bits)
#define WANTS(mask) ((plan_.bits & (mask)) != 0)
#define STRIPE_DENSITY plan_.stripe_density
#define TRAP_SHAPE rules.trap_shape

namespace mandelscope::colour {

// The kernels' text for tallies, in scalars.
class ScalarTally {
 public:
  using Floats = float;
  using Ints = int;
  using Bits = std::uint32_t;
  using Bools = bool;

  explicit ScalarTally(const TallyPlan& plan) : plan_(plan) {}

#include "colour/channels/readings.h"

  static Wide narrowed(const WideComplex& z) {
    return {static_cast<float>(z.re), static_cast<float>(z.im), z.exponent};
  }

  FUNCTION Tally load(Strided words) const {
    Tally tally{};
    std::size_t place = 0;
#define LOAD_WORD(mask, member) \
  if (WANTS(mask)) tally.member = std::bit_cast<decltype(tally.member)>(words[place++]);
    TALLY_WORDS(LOAD_WORD, LOAD_WORD)
#undef LOAD_WORD
    return tally;
  }

  // Only the first `count` of its words.
  FUNCTION void store(const Tally& tally, Strided words, std::size_t count) const {
    std::size_t place = 0;
#define STORE_WORD(mask, member) \
  if (WANTS(mask) && place < count) words[place++] = std::bit_cast<float>(tally.member);
    TALLY_WORDS(STORE_WORD, STORE_WORD)
#undef STORE_WORD
  }

  FUNCTION void store(const Readings& readings, Strided planes) const {
    std::size_t plane = 0;
#define STORE_READING(mask, member) \
  if (WANTS(mask)) planes[plane++] = readings.member;
    EACH_READING(STORE_READING)
#undef STORE_READING
  }

 private:
  static constexpr int ZERO_EXPONENT = kZeroExponent;

  template <typename T>
  static T min(T a, T b) {
    return std::min(a, b);
  }
  template <typename T>
  static T max(T a, T b) {
    return std::max(a, b);
  }
  template <typename T>
  static T clamp(T value, T low, T high) {
    return std::clamp(value, low, high);
  }
  static float sqrt(float value) {
    return std::sqrt(value);
  }
  static float floor(float value) {
    return std::floor(value);
  }
  static float log2(float value) {
    return std::log2(value);
  }
  static float exp2(float value) {
    return std::exp2(value);
  }

  const TallyPlan& plan_;
};

}  // namespace mandelscope::colour
