#include "formula/passes/crossing.hpp"

#include <numbers>

#include "formula/passes/lower.hpp"

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Value;

// A tiny number whose reciprocal is still a float.
constexpr double kTiny = 1e-36;
// A step of fewer roundings of z than this has too few digits for a smooth relief.
constexpr double kNoisyRoundings = 64;
// A higher threshold is no test of convergence, or has no such noise.
constexpr double kLongestLastStep = 1e-3;

// A smooth, odd and rising function of a real number: a near zero, and 1 + ln ln a far from it.
Value level_of(Value a) {
  const Value once = real(log(1 + fold_x(a)));
  const Value size = select(less(once, 1), once, 1 + real(log(once)));
  return select(less(a, 0), -size, size);
}

class CrossingFinder {
 public:
  CrossingFinder(Value z, Value steps, Value rounding, std::span<const LoopVariable> variables,
                 const std::function<Remembered(Value)>& remember)
      : none_{z.with(1), level_of(norm(remember(z).latest))},
        steps_(steps),
        noise_(norm(remember(z).latest) * norm(rounding * kNoisyRoundings)),
        variables_(variables),
        remember_(remember) {}

  Crossing of(Value test) {
    // Bounds the ending of a test with very many parts.
    constexpr int kMostParts = 12;
    if (test.stage() < graph::Stage::State || ++parts_ > kMostParts) return none_;
    if (test.op() == Op::Less || test.op() == Op::AtMost)
      return of_comparison(real(test.operand(0)), real(test.operand(1)));
    if (test.op() != Op::Select) return none_;
    const bool is_and = test.operand(2) == test.with(0);
    const bool is_or = test.operand(1) == test.with(1);
    const Crossing first = of(test.operand(is_and || is_or ? 0 : 1));
    const Crossing second = of(test.operand(is_and ? 1 : 2));
    const auto holds = [&](int operand) { return remember_(real(test.operand(operand))).latest; };
    // An "and" fails with the earlier of its parts that fail, and an "or" with the later.
    const Value takes_first =
        is_and  ? select(holds(0), test.with(0), either(holds(1), at_most(first.fraction, second.fraction)))
        : is_or ? at_most(second.fraction, first.fraction)
                : holds(0);
    return {select(takes_first, first.fraction, second.fraction),
            select(takes_first, first.overshoot, second.overshoot)};
  }

 private:
  // The overshoot of "small < large". Something that falls towards a positive threshold is measured by its
  // reciprocal.
  static Value overshoot_of(Value small, Value large, bool is_threshold) {
    const Value rising = level_of(small) - level_of(large);
    if (!is_threshold) return rising;
    const Value inverse = 1 / select(less(large, kTiny), large.with(kTiny), large);
    return select(less(kTiny, small), level_of(inverse) - level_of(1 / small), rising);
  }

  // The last step of an orbit that converges fast is mostly rounding. As its squared length sinks into that,
  // the length that the step before leads one to expect takes its place.
  Value without_noise(Value overshoot, Value threshold, Value measured) const {
    constexpr double kMostOfThreshold = 1.0 / 64;
    const Value noise = max(min(noise_, threshold * kMostOfThreshold), kTiny);
    const Remembered falling = remember_(measured);
    const Convergence convergence = convergence_of(measured, variables_);
    Value length = measured.graph->parameter(DecimalComplex::from(convergence.factor));
    for (int power = 0; power < convergence.order; ++power) length = length * falling.earlier;
    const Value expected = overshoot_of(threshold, length, true);
    const Value doubt = 1 / (1 + norm(min(falling.latest, threshold) / noise));
    // An orbit may also land on its limit by chance.
    const Value is_expected =
        both(both(less(1, steps_), at_most(0, falling.latest)), less(length, threshold));
    return select(is_expected, overshoot + (expected - overshoot) * doubt, overshoot);
  }

  Crossing of_comparison(Value small, Value large) const {
    const bool is_threshold = small.stage() < graph::Stage::State;
    const Remembered left = remember_(small);
    const Remembered right = remember_(large);
    const Value now = overshoot_of(left.latest, right.latest, is_threshold);
    const Value before = select(less(1, steps_), overshoot_of(left.earlier, right.earlier, is_threshold),
                                now - std::numbers::ln2);
    const double threshold = small.varies() ? 0 : Evaluator()(small).real();
    const Value end =
        threshold > kTiny && threshold < kLongestLastStep ? without_noise(now, small, large) : now;
    const Value fraction = select(less(0, now), before / (before - end), at_most(now, 0));
    return {select(less(before, 0), fraction, now.with(0)), now};
  }

  Crossing none_;
  Value steps_;
  Value noise_;
  std::span<const LoopVariable> variables_;
  const std::function<Remembered(Value)>& remember_;
  int parts_ = 0;
};

}  // namespace

Crossing crossing_of(Value test, Value z, Value steps, Value rounding,
                     std::span<const LoopVariable> variables,
                     const std::function<Remembered(Value)>& remember) {
  return CrossingFinder(z, steps, rounding, variables, remember).of(test);
}

}  // namespace mandelscope::passes
