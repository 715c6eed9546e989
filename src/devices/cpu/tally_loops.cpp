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
// Statistics are left to StatisticLoops.
#define ACCUMULATOR(slot, own) (own).accumulator
#define TERM(slot, own, z, u, tally) ((z).re + (u).re)

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {
namespace tally_lanes {
namespace {

using colour::StatisticRules;
using TallyRules = const colour::TallyRules&;  // too large to copy

template <std::uint32_t kBits>
class TallyPart {
 public:
  template <typename Move>
  static HWY_NOINLINE void advance(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                                   const Move& move) {
    TallyRules rules = plan.rules;
    for (std::size_t lane = 0; lane < lanes; lane += kWidth) {
      const colour::Strided own{tallies.first + lane, tallies.stride};
      store(plan, after(plan, rules, load<false>(plan, own), lane, move), own);
    }
  }

 protected:
  static constexpr int ZERO_EXPONENT = kZeroExponent;
  static constexpr bool kDifferentiates = WANTS(TALLY_DERIVATIVE | CHANNEL_MULTIPLIER);

#include "colour/channels/tally.h"

  // A skip's tally is the same for all lanes.
  template <bool kIsSkip>
  static HWY_INLINE Tally load(const colour::TallyPlan& plan, colour::Strided words) {
    Tally tally = fresh_tally(plan.rules, 0.0F, 0.0F, 0);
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
  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, TallyRules rules, Tally tally,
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

  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, TallyRules rules, Tally tally,
                                std::size_t lane, const WideStep& move) {
    return squared(rules, tally, normalised(wide_at(move.point, lane)));
  }

  static HWY_INLINE Wide result_at(const FormulaStep& move, int word, std::size_t lane) {
    const float* const first = move.results + word * move.length + lane;
    return wide(load_floats(first), load_floats(first + move.length),
                whole_of(load_floats(first + 2 * move.length)));
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, TallyRules rules, Tally tally,
                                std::size_t lane, const FormulaStep& move) {
    tally = noted(rules, tally, result_at(move, RESULT_POINT, lane), move.phase);
    if (kDifferentiates) return grown(tally, result_at(move, RESULT_SLOPE, lane));
    return tally;
  }

  static HWY_INLINE Tally over(const colour::TallyPlan& plan, TallyRules rules, const Tally& tally,
                               const float* skip, std::uint32_t steps) {
    if (!WANTS(TALLY_POINTS)) return tally;
    return skipped_over(rules, tally, load<true>(plan, {const_cast<float*>(skip)}), static_cast<int>(steps));
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& plan, TallyRules rules, Tally tally,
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

  static HWY_INLINE Tally after(const colour::TallyPlan& /*plan*/, TallyRules rules, Tally tally,
                                std::size_t lane, const CycleSkipBy& move) {
    return carried(rules, tally, wide_at(move.z, lane), wide_at(move.c, lane));
  }

  static HWY_INLINE Tally after(const colour::TallyPlan& plan, TallyRules rules, Tally tally,
                                std::size_t /*lane*/, const FormulaSkip& move) {
    return over(plan, rules, grown(tally, wide_of(move.by_z, move.exponent)), move.tally, move.steps);
  }
};

// Takes one statistic through a move. A typed term runs on its lane machine, a step at a time. With a
// built-in one a whole run of steps stays in registers.
class StatisticLoops : TallyPart<0> {
 public:
  StatisticLoops(const colour::TallyPlan& plan, const colour::TallyPlan::Slot& slot, colour::Strided tallies,
                 std::size_t lanes)
      : slot_(slot), tallies_(tallies), c_place_(plan.c_place), lanes_(lanes) {}

  void advance(const QuadraticSkipFrom& move) const { skip(move.tally, move.skip.steps()); }
  void advance(const CycleSkipBy& /*move*/) const {}
  void advance(const FormulaSkip& move) const { skip(move.tally, move.steps); }

  template <typename Move>
  void advance(const Move& move) const {
    switch (slot_.form) {
      case Form::Stripe:
        return step_tuned<Form::Stripe, ACCUMULATE_MEAN>(move);
      case Form::Triangle:
        return step_tuned<Form::Triangle, ACCUMULATE_MEAN>(move);
      case Form::Ring:
        return step_tuned<Form::Ring, ACCUMULATE_LEAST>(move);
      case Form::Line:
        return step_tuned<Form::Line, ACCUMULATE_LEAST>(move);
      case Form::Cross:
        return step_tuned<Form::Cross, ACCUMULATE_LEAST>(move);
      default:
        return step_typed(move);
    }
  }

 private:
  using Form = scene::Statistic::Form;

#include "colour/channels/tuned_terms.h"

  static std::size_t steps_of(const PlainSteps& move) {
    return move.steps;
  }
  static std::size_t steps_of(const auto& /*move*/) {
    return 1;
  }
  static HWY_INLINE Wide point_of(const PlainSteps& move, std::size_t step, std::size_t lane) {
    return wide_at({move.points.values + 2 * step * move.points.length, move.points.length}, lane);
  }
  static HWY_INLINE Wide point_of(const WideStep& move, std::size_t /*step*/, std::size_t lane) {
    return normalised(wide_at(move.point, lane));
  }
  static HWY_INLINE Wide point_of(const FormulaStep& move, std::size_t /*step*/, std::size_t lane) {
    return result_at(move, RESULT_POINT, lane);
  }

  HWY_INLINE Floats word_at(std::size_t place, std::size_t lane) const {
    return load_floats(&tallies_[place] + lane);
  }
  HWY_INLINE Gathered gathered_at(int accumulator, std::size_t lane) const {
    return {word_at(slot_.place, lane),
            accumulator == ACCUMULATE_MEAN ? word_at(slot_.place + 1, lane) : Floats(0.0F)};
  }
  HWY_INLINE void put(int accumulator, const Gathered& gathered, std::size_t lane) const {
    store_floats(gathered.value, &tallies_[slot_.place] + lane);
    if (accumulator == ACCUMULATE_MEAN) store_floats(gathered.weight, &tallies_[slot_.place + 1] + lane);
  }

  void skip(const float* tally, std::uint32_t steps) const {
    const int accumulator = slot_.rules.accumulator;
    const Gathered run{tally[slot_.place], accumulator == ACCUMULATE_MEAN ? tally[slot_.place + 1] : 0.0F};
    for (std::size_t lane = 0; lane < lanes_; lane += kWidth)
      put(accumulator,
          with_run(accumulator, slot_.rules.rate, gathered_at(accumulator, lane), run,
                   static_cast<int>(steps)),
          lane);
  }

  template <Form kForm, int kAccumulator, typename Move>
  HWY_NOINLINE void step_tuned(const Move& move) const {
    const StatisticRules own = slot_.rules;
    const int density = slot_.stripe_density;
    for (std::size_t lane = 0; lane < lanes_; lane += kWidth) {
      Gathered gathered = gathered_at(kAccumulator, lane);
      for (std::size_t step = 0; step < steps_of(move); ++step) {
        const Wide z = point_of(move, step, lane);
        const Wide plain = std::is_same_v<Move, PlainSteps> ? z : in_units(z, 0);
        const Floats term = kForm == Form::Stripe ? stripe_term(direction_of(z), density)
                            : kForm == Form::Triangle
                                ? triangle_term(plain, word_at(c_place_, lane), word_at(c_place_ + 1, lane),
                                                word_at(c_place_ + 2, lane))
                                : trap_term(kForm, own, plain);
        gathered = with_term(kAccumulator, own.rate, gathered, term);
      }
      put(kAccumulator, gathered, lane);
    }
  }

  template <typename Move>
  HWY_NOINLINE void step_typed(const Move& move) const {
    using colour::Term;
    const int accumulator = slot_.rules.accumulator;
    Term::Points points;
    routine::Row<float> terms;
    for (std::size_t first = 0; first < lanes_; first += routine::kLanes) {
      const std::size_t count = std::min(lanes_ - first, routine::kLanes);
      for (std::size_t word = Term::kC; word < Term::kWords; ++word) {
        for (std::size_t lane = 0; lane < count; lane += kWidth)
          store_floats(word_at(c_place_ + word - Term::kC, first + lane), &points[word][lane]);
      }
      for (std::size_t step = 0; step < steps_of(move); ++step) {
        std::size_t filled = 0;
        for (; filled < count; filled += kWidth) {
          const Wide z = point_of(move, step, first + filled);
          store_parts(in_units(z, 0), &points[Term::kZ], filled);
          store_parts(direction_of(z), &points[Term::kU], filled);
        }
        slot_.term->run(slot_.rules, points, filled, terms);
        for (std::size_t lane = 0; lane < count; lane += kWidth) {
          put(accumulator,
              with_term(accumulator, slot_.rules.rate, gathered_at(accumulator, first + lane),
                        load_floats(&terms[lane])),
              first + lane);
        }
      }
    }
  }

  static HWY_INLINE void store_parts(const Wide& value, routine::Row<float>* rows, std::size_t lane) {
    store_floats(value.re, &rows[0][lane]);
    store_floats(value.im, &rows[1][lane]);
  }

  const colour::TallyPlan::Slot& slot_;
  colour::Strided tallies_;
  std::size_t c_place_;
  std::size_t lanes_;
};

template <typename Move>
void advance_each_part(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                       const Move* move) {
  if (move == nullptr) return;
#define ADVANCE_PART(mask, part) \
  if ((plan.bits & (mask)) == (part)) TallyPart<(part)>::advance(plan, tallies, lanes, *move);
  ADVANCE_PART(TALLY_DERIVATIVE, TALLY_DERIVATIVE)
  ADVANCE_PART(CHANNEL_ATOM, CHANNEL_ATOM)
  ADVANCE_PART(TALLY_CYCLE, CHANNEL_PERIOD)
  ADVANCE_PART(CHANNEL_MULTIPLIER, CHANNEL_MULTIPLIER)
  for (const colour::TallyPlan::Slot& slot : plan.statistics) {
    if (slot.rules.accumulator != ACCUMULATE_LAST) StatisticLoops(plan, slot, tallies, lanes).advance(*move);
  }
}

}  // namespace
}  // namespace tally_lanes

void advance_lanes(const colour::TallyPlan& plan, colour::Strided tallies, std::size_t lanes,
                   const TallyMove& move) {
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<PlainSteps>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<WideStep>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<QuadraticSkipFrom>(&move));
  tally_lanes::advance_each_part(plan, tallies, lanes, std::get_if<CycleSkipBy>(&move));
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
