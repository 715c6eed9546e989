#include "formula/passes/crossing.hpp"

#include <numbers>

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Value;

// Of a real number. Odd, rising and smooth: a near zero, and 1 + ln ln a far from it.
Value level_of(Value a) {
  const Value once = real(log(1 + fold_x(a)));
  const Value size = select(less(once, 1), once, 1 + real(log(once)));
  return select(less(a, 0), -size, size);
}

class CrossingFinder {
 public:
  CrossingFinder(Value z, Value steps, const std::function<Remembered(Value)>& remember)
      : none_{z.with(1), level_of(norm(remember(z).latest))}, steps_(steps), remember_(remember) {}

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
  // Of "small < large". Something that falls towards a positive threshold is measured by its reciprocal.
  static Value overshoot_of(Value small, Value large, bool is_threshold) {
    // Its reciprocal is still a float.
    constexpr double kTiny = 1e-36;
    const Value rising = level_of(small) - level_of(large);
    if (!is_threshold) return rising;
    const Value inverse = 1 / select(less(large, kTiny), large.with(kTiny), large);
    return select(less(kTiny, small), level_of(inverse) - level_of(1 / small), rising);
  }

  Crossing of_comparison(Value small, Value large) const {
    const bool is_threshold = small.stage() < graph::Stage::State;
    const Remembered left = remember_(small);
    const Remembered right = remember_(large);
    const Value now = overshoot_of(left.latest, right.latest, is_threshold);
    const Value before = select(less(1, steps_), overshoot_of(left.earlier, right.earlier, is_threshold),
                                now - std::numbers::ln2);
    const Value fraction = select(less(0, now), before / (before - now), at_most(now, 0));
    return {select(less(before, 0), fraction, now.with(0)), now};
  }

  Crossing none_;
  Value steps_;
  const std::function<Remembered(Value)>& remember_;
  int parts_ = 0;
};

}  // namespace

Crossing crossing_of(Value test, Value z, Value steps, const std::function<Remembered(Value)>& remember) {
  return CrossingFinder(z, steps, remember).of(test);
}

}  // namespace mandelscope::passes
