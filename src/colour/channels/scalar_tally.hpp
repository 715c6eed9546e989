#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "colour/channels/tally_plan.hpp"
#include "scene/sample.hpp"

#define STRUCT(name) struct name
#define FUNCTION [[gnu::always_inline]] inline
#define AS(type, value) static_cast<type>(value)
#define CHOOSE(condition, a, b) ((condition) ? (a) : (b))
#define MUL_ADD(a, b, c) ((a) * (b) + (c))
#define NEG_MUL_ADD(a, b, c) ((c) - (a) * (b))
#define ABS(value) std::abs(value)
#define INVERSE_SQRT(value) (1 / std::sqrt(value))
#define BITS_OF(value) std::bit_cast<Bits>(value)
#define FLOAT_WITH_BITS(bits) std::bit_cast<float>(bits)
#define WANTS(mask) ((plan_.bits & (mask)) != 0)
#define ACCUMULATOR(slot, own) (own).accumulator
#define TERM(slot, own, z, u, tally) term_at<slot>(z, u, tally)

namespace mandelscope::colour {

// The kernels' text for tallies, in scalars.
class ScalarTally {
 public:
  using Floats = float;
  using Ints = int;
  using Bits = std::uint32_t;
  using Bools = bool;
  using TallyRules = const colour::TallyRules&;  // too large to copy for each sample

  explicit ScalarTally(const TallyPlan& plan) : plan_(plan) {}

#include "colour/channels/readings.h"
#include "colour/channels/tuned_terms.h"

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

  template <std::size_t kSlot>
  FUNCTION float term_at(Wide z, Wide u, const Tally& tally) {
    using Form = scene::Statistic::Form;
    const TallyPlan::Slot& slot = plan_.statistics[kSlot];
    // A layer's slot may hold any form. The others have only their own.
    const auto is = [&](scene::Channel channel, bool has_form) {
      return kSlot < scene::kFirstLayerSlot ? scene::kStatisticChannels[kSlot] == channel : has_form;
    };
    if (is(scene::Channel::Stripe, slot.form == Form::Stripe)) return stripe_term(u, slot.stripe_density);
    if (is(scene::Channel::Triangle, slot.form == Form::Triangle))
      return triangle_term(z, tally.c_re, tally.c_im, tally.c_size);
    if (is(scene::Channel::Angle, slot.form == Form::Angle)) {
      // z is ready sooner than its direction, but may have vanished.
      const Wide along = std::isnormal(z.re) ? z : u;
      const float turns = std::atan2(along.im, along.re) * (std::numbers::inv_pi_v<float> / 2);
      return turns - std::floor(turns);
    }
    if (is(scene::Channel::Trap, slot.form != Form::Typed)) return trap_term(slot.form, slot.rules, z);
    return slot.term->at(slot.rules, {z.re, z.im, u.re, u.im, tally.c_re, tally.c_im, tally.c_size});
  }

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
  static float log2(float value) {
    return std::log2(value);
  }
  static float exp2(float value) {
    return std::exp2(value);
  }

  const TallyPlan& plan_;
};

}  // namespace mandelscope::colour
