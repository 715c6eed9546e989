#include "formula/program/perturbed_compiler.hpp"

namespace mandelscope::program {

using graph::Op;
using graph::Value;
using passes::Perturbation;

namespace {

// A guarded fast step needs its stored values below 2^this, so that their products are floats.
constexpr double kLog2LargestStored = 40;
// A guarded sample rebases only within 2^kLog2NearAnchor of the anchor, and leaves the reference only once it
// is 2^kLog2FarFromReference away from it.
constexpr double kLog2NearAnchor = -3;
constexpr double kLog2FarFromReference = -4;
// A sample's own value replaces a delta whose error is this many bits larger.
constexpr double kWorseBits = 4;
// A sample is doubtful once its error is both 2^kLog2DoubtfulShift of the change from one pixel to the next,
// and 2^kLog2VisibleError of its size. Without the second bound, every orbit that converges would be. Once
// the change between pixels is 2^kLog2Chaotic times its size, no digits could make it right, so it is not
// doubted.
constexpr double kLog2DoubtfulShift = -5;
constexpr double kLog2VisibleError = -12;
constexpr double kLog2Chaotic = 24;

}  // namespace

routine::Routine PerturbedCompiler::guarded_step(bool is_wide) {
  const Perturbation::Phase& phase = perturbation_.phases.front();
  Moves moves{.goes_on = graph_.at(phase.goes_on), .reported = graph_.at(phase.reported)};
  Value cancels = point_.with(0);
  for (std::size_t index = 0; index < deltas_.size(); ++index) {
    const Value delta = graph_.at(phase.next[index].delta);
    const Value own = graph_.at(phase.next[index].value);
    const Value reference = graph_.at(phase.next[index].reference);
    const Value anchor = graph_.at(perturbation_.anchors[index]);
    const Value delta_error = rounding_.error_of(delta);
    const Value own_error = rounding_.error_of(own);
    const Value takes_own = less(own_error + kWorseBits, delta_error);
    if (index < recurrence_.deciding_variables) cancels = either(cancels, takes_own);
    moves.next.push_back(delta);
    moves.changing.push_back(select(takes_own, own, delta));
    moves.errors.push_back(
        max(select(takes_own, own_error, delta_error) - digits_, floor_ + max(exponent(reference), 0)));
    moves.values.push_back(select(takes_own, own, reference + delta));
    moves.rebased.push_back(select(takes_own, own - anchor, graph_.at(phase.next[index].gap) + delta));
  }
  const Value size = exponent_among(deciding(moves.next));
  const Value from_anchor = exponent_among(deciding(moves.rebased));
  const Value from_zero = exponent_among(deciding(moves.values));
  const Value is_near = less(from_anchor, kLog2NearAnchor);
  const auto is_far = [&](double spare) {
    return at_most(max(from_zero - 2, kLog2FarFromReference) - spare, size);
  };
  const auto out = assembler(is_wide);
  if (!perturbation_.slopes.empty()) return step_with_slopes(*out, moves, either(cancels, is_far(0)));
  put_moves(*out, moves, size);
  out->put_flag(FLAG_MUST_REBASE, both(is_near, either(cancels, less(from_anchor, size))));
  out->put_flag(FLAG_MUST_LEAVE, either(cancels, is_far(0)));
  out->put_flag(FLAG_NEAR_ANCHOR, is_near);
  out->put_flag(FLAG_IS_SMALL, less(size, log2_small()));
  if (program_.request.has_groups) {
    out->put_flag(
        FLAG_MAY_REBASE,
        both(is_near, either(cancels, less(from_anchor - select(less(from_anchor, kLog2NoSkipNear),
                                                                size.with(std::min(spare_bits_, 2.0)),
                                                                size.with(spare_bits_)),
                                           size))));
    out->put_flag(FLAG_MAY_LEAVE, either(cancels, is_far(spare_bits_)));
  }
  return finish(*out);
}

// The step of the careful form with slopes. The state holds what is left of each delta, and of its changes,
// without the part that the slopes give. So the step that leaves the reference must know that it does, and
// no sample goes along or comes back.
routine::Routine PerturbedCompiler::step_with_slopes(Assembler& out, Moves moves, Value must_leave) {
  const Value never = point_.with(0);
  const Value leaves =
      either(must_leave, negation(passes::stored(truth(graph_.at(recurrence_.phases.front().goes_on)))));
  moves.whole = moves.changing;
  for (std::size_t index = 0; index < deltas_.size(); ++index) {
    moves.next[index] = graph_.at(perturbation_.phases.front().next[index].kept);
    moves.changing[index] = select(leaves, moves.whole[index], moves.next[index]);
    moves.errors[index] =
        select(leaves, moves.errors[index], rounding_.error_of(moves.next[index]) - digits_);
  }
  put_moves(out, moves, exponent_among(deciding(moves.next)));
  out.put_flag(FLAG_MUST_LEAVE, leaves);
  for (const int flag : {FLAG_MAY_LEAVE, FLAG_MUST_REBASE, FLAG_MAY_REBASE, FLAG_NEAR_ANCHOR, FLAG_IS_SMALL})
    out.put_flag(flag, never);
  return finish(out);
}

routine::Routine PerturbedCompiler::plain_step(bool is_wide) {
  const Perturbation::Phase& phase = perturbation_.phases.front();
  Moves moves{.goes_on = graph_.at(phase.plain_goes_on), .reported = graph_.at(phase.plain_reported)};
  for (std::size_t index = 0; index < deltas_.size(); ++index) {
    moves.next.push_back(graph_.at(phase.next[index].plain));
    moves.errors.push_back(rounding_.error_of(moves.next.back()) - digits_);
    moves.rebased.push_back(moves.next.back() - graph_.at(perturbation_.anchors[index]));
  }
  moves.changing = moves.next;
  const Value from_anchor = exponent_among(deciding(moves.rebased));
  const auto out = assembler(is_wide);
  put_moves(*out, moves, exponent_among(deciding(moves.next)));
  // A sample returns to the reference a little nearer than it may leave it, so that it does not go back and
  // forth.
  out->put_flag(FLAG_MUST_REBASE, perturbation_.slopes.empty()
                                      ? less(from_anchor, kLog2FarFromReference - spare_bits_ / 2)
                                      : point_.with(0));
  out->put_flag(FLAG_IS_SMALL, point_.with(0));
  if (program_.request.has_groups) out->put_flag(FLAG_MAY_REBASE, less(from_anchor, kLog2FarFromReference));
  return out->finish();
}

// Puts a guarded step's results, and carries its noise: a vector that gains one rounding at each step, and
// moves as the difference of two samples does.
void PerturbedCompiler::put_moves(Assembler& out, const Moves& moves, Value size) {
  passes::Lowering& lowering = out.lowering();
  out.put_goes_on(moves.goes_on, moves.reported.front());
  std::ranges::for_each(moves.changing, std::ref(lowering));
  routine::Real in_range = out.arithmetic().is_in_range();
  state_.put_step(out, moves.next, moves.changing, moves.reported);
  put_candidates(out, moves.rebased, RESULT_REBASED);
  put_candidates(out, moves.values, RESULT_REBASED + program_.delta_words);
  if (program_.request.wants_points) out.put_point(*state_.latest(0));

  Values noise = state_.changes_of(moves.changing, noise_, point_.absent());
  for (std::size_t index = 0; index < noise.size(); ++index) {
    noise[index] = noise[index] + rounding_of(moves.errors[index]);
    out.put(state_.location_of(noise_[index]), noise[index]);
  }
  const Value error = exponent_among(deciding(noise));
  const Value change =
      exponent_among(deciding(state_.changes_of(moves.whole.empty() ? moves.changing : moves.whole,
                                                state_.changes().front(), state_.directions().front())));
  const Value scale = max(exponent_among(deciding(moves.values.empty() ? moves.next : moves.values)), 0);
  routine::Real is_doubtful =
      lowering.truth_of(both(less(max(change + kLog2DoubtfulShift, scale + kLog2VisibleError), error),
                             less(change, scale + kLog2Chaotic)));
  routine::Real is_sound = builder_.constant(1);
  for (const Values& each : {moves.changing, moves.reported}) {
    for (const Value value : each)
      is_sound = both(is_sound, is_finite(abs(lowering(value).re) + abs(lowering(value).im)));
  }
  if (out.is_wide()) {
    is_doubtful = either(is_doubtful, !is_sound);
    in_range = lowering.truth_of(
        both(at_most(log2_least_fast() + kFastMarginBits, size), less(scale, kLog2LargestStored)));
  } else {
    in_range = both(both(in_range, is_sound),
                    both(lowering.truth_of(at_most(log2_least_fast(), size)), has_modest_table(out, moves)));
  }
  out.put_flag(FLAG_IS_DOUBTFUL, is_doubtful);
  out.put_flag(FLAG_IN_RANGE, in_range);
}

routine::Real PerturbedCompiler::has_modest_table(Assembler& out, const Moves& moves) {
  std::vector<int> roots{moves.goes_on.id};
  for (const Value value : moves.changing) roots.push_back(value.id);
  routine::Real largest = builder_.constant(0);
  for (const Value node : graph_.at(graph_.reach(roots))) {
    if (node.op() == Op::Stored)
      largest = largest + abs(out.lowering()(node).re) + abs(out.lowering()(node).im);
  }
  return less(exponent_of(largest), kLog2LargestStored);
}

}  // namespace mandelscope::program
