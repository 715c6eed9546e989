// Each channel has loops of its own, in which its part of the tally stays in registers.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "devices/cpu/tally_loops.cpp"

#include "devices/cpu/tally_loops.hpp"

#include "formula/words.h"

#include <bit>
#include <cmath>
#include <utility>
// This order is Highway's.
#include <hwy/foreach_target.h>

#include "devices/cpu/tally_lanes-inl.hpp"

#define WANTS(mask) ((kBits & (mask)) != 0)
#define STRIPE_DENSITY rules.stripe_density
#define TRAP_SHAPE rules.trap_shape

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {
namespace tally_lanes {
namespace {

// The kernels have the density as a constant.
struct TallyRules : colour::TallyRules {
  int stripe_density;
};

template <std::uint32_t kBits>
class TallyPart {
 public:
  template <typename Move>
  static HWY_NOINLINE void advance(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                                   const Move& move) {
    const TallyRules rules{plan.rules, plan.stripe_density};
    for (std::size_t lane = 0; lane < lanes; lane += kWidth) {
      const colour::Strided own{tallies.first + lane, tallies.stride};
      store(plan, after(plan, rules, load<false>(plan, own), lane, move), own);
    }
  }

 private:
  static constexpr int ZERO_EXPONENT = kZeroExponent;
  static constexpr bool kDifferentiates = WANTS(TALLY_DERIVATIVE | CHANNEL_MULTIPLIER);

#include "colour/channels/tally.h"

  // A skip's tally is the same for all lanes.
  template <bool kIsSkip>
  static HWY_INLINE Tally load(const colour::TallyPlan& plan, colour::Strided words) {
    Tally tally = fresh_tally(0.0F, 0.0F, 0);
    const std::uint8_t* place = plan.places.data();
#define LOADED_WORD (kIsSkip ? Floats(words[*place]) : load_floats(&words[*place]))
#define LOAD_FLOATS(mask, member)              \
  if (WANTS(mask)) tally.member = LOADED_WORD; \
  ++place;
#define LOAD_INTS(mask, member)                         \
  if (WANTS(mask)) tally.member = bits_of(LOADED_WORD); \
  ++place;
    TALLY_WORDS(LOAD_FLOATS, LOAD_INTS)
    return tally;
  }

  static HWY_INLINE void store(const colour::TallyPlan& plan, const Tally& tally, colour::Strided words) {
    const std::uint8_t* place = plan.places.data();
#define STORE_FLOATS(mask, member)                             \
  if (WANTS(mask)) store_floats(tally.member, &words[*place]); \
  ++place;
#define STORE_INTS(mask, member)                                          \
  if (WANTS(mask)) store_floats(with_bits(tally.member), &words[*place]); \
  ++place;
    TALLY_WORDS(STORE_FLOATS, STORE_INTS)
  }

  static HWY_INLINE Wide wide_at(const LaneRows& rows, std::size_t lane) {
    return wide(load_floats(rows.values + lane), load_floats(rows.values + rows.length + lane),
                rows.exponent);
  }
  static HWY_INLINE Wide wide_of(glm::vec2 digits, int exponent) {
    return wide(digits.x, digits.y, exponent);
  }
  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, const TallyRules& rules, Tally tally,
                                std::size_t lane, const PlainSteps& move) {
    constexpr std::size_t kStepsUntidied = 8;
    LaneRows points = move.points;
    for (std::size_t left = move.steps; left > 0; tally = tidied(tally)) {
      for (const std::size_t rest = left - std::min(left, kStepsUntidied); left > rest; --left) {
        const Wide z = wide_at(points, lane);
        tally = squared_plainly(rules, tally, z.re, z.im);
        points.values += 2 * points.length;
      }
    }
    return tally;
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, const TallyRules& rules, Tally tally,
                                std::size_t lane, const WideStep& move) {
    return squared(rules, tally, normalised(wide_at(move.point, lane)));
  }

  static HWY_INLINE Wide result_at(const FormulaStep& move, int word, std::size_t lane) {
    const float* const first = move.results + word * move.length + lane;
    return wide(load_floats(first), load_floats(first + move.length),
                whole_of(load_floats(first + 2 * move.length)));
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, const TallyRules& rules, Tally tally,
                                std::size_t lane, const FormulaStep& move) {
    tally = noted(rules, tally, result_at(move, RESULT_POINT, lane), move.phase);
    if (kDifferentiates) return grown(tally, result_at(move, RESULT_SLOPE, lane));
    return tally;
  }

  static HWY_INLINE Tally over(const colour::TallyPlan& plan, const TallyRules& rules, const Tally& tally,
                               const float* skip, std::uint32_t steps) {
    if (!WANTS(TALLY_POINTS)) return tally;
    return skipped_over(rules, tally, load<true>(plan, {const_cast<float*>(skip)}), static_cast<int>(steps));
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& plan, const TallyRules& rules, Tally tally,
                                std::size_t lane, const QuadraticSkipFrom& move) {
    const deep::Skip& skip = move.skip;
    if (kDifferentiates) {
      tally = carried_by_series(
          rules, tally, wide_of(skip.a, skip.a_exponent), wide_of(skip.b, skip.b_exponent),
          wide_of(skip.q, -skip.z_unit()), wide_of(skip.s, -skip.c_unit()),
          wide_of(skip.t, skip.b_exponent - skip.c_unit()), wide_at(move.z, lane), wide_at(move.c, lane));
    }
    return over(plan, rules, tally, move.tally, skip.steps());
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& plan, const TallyRules& rules, Tally tally,
                                std::size_t /*lane*/, const FormulaSkip& move) {
    return over(plan, rules, grown(tally, wide_of(move.by_z, move.exponent)), move.tally, move.steps);
  }
};

template <typename Move>
void advance_each_part(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                       const Move* move) {
  if (move == nullptr) return;
#define ADVANCE_PART(mask, part) \
  if ((plan.bits & (mask)) == (part)) TallyPart<(part)>::advance(plan, tallies, lanes, *move);
  ADVANCE_PART(TALLY_DERIVATIVE, TALLY_DERIVATIVE)
  ADVANCE_PART(CHANNEL_STRIPE, CHANNEL_STRIPE)
  ADVANCE_PART(CHANNEL_TRIANGLE, CHANNEL_TRIANGLE)
  ADVANCE_PART(CHANNEL_TRAP, CHANNEL_TRAP)
  ADVANCE_PART(CHANNEL_ATOM, CHANNEL_ATOM)
  ADVANCE_PART(TALLY_CYCLE, CHANNEL_PERIOD)
  ADVANCE_PART(CHANNEL_MULTIPLIER, CHANNEL_MULTIPLIER)
}

}  // namespace
}  // namespace tally_lanes

void advance_lanes(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                   const TallyMove& move) {
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<PlainSteps>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<WideStep>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<QuadraticSkipFrom>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<FormulaStep>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<FormulaSkip>(&move));
}

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope::devices {

HWY_EXPORT(advance_lanes);

void advance_tallies(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                     const TallyMove& move) {
  HWY_DYNAMIC_DISPATCH(advance_lanes)(plan, tallies, lanes, move);
}

}  // namespace mandelscope::devices
#endif
