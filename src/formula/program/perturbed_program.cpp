#include "formula/passes/rounding.hpp"
#include "formula/program/sample_state.hpp"
#include "formula/routine/chain.hpp"

#include "formula/skip_index.h"

namespace mandelscope::program {
namespace {

using graph::Op;
using graph::Value;
using passes::Complex;
using passes::Perturbation;
using routine::Bank;
using Values = SampleState::Values;

// Fast steps count while they end with a delta above 2^this, whose square the number type still holds. They
// start from one so many bits larger.
constexpr double kLog2LeastFastFloat = LOG2_LEAST_FAST_FLOAT;
constexpr double kLog2LeastFastDouble = -450;
constexpr double kFastMarginBits = 10;
// A guarded fast step needs its stored values below 2^this, so that their products are floats.
constexpr double kLog2LargestStored = 40;
// Below these a skip may be possible. A thread waits longer, since looking for one parts it from its
// neighbours.
constexpr double kLog2SmallInGroups = -24;
constexpr double kLog2SmallAlone = -28;
// The bits that a group of doubles gives up to stay together.
constexpr double kSpareBits = 16;
// A skip errs by a float's rounding in either type. So a sample rebases early on those bits only from 2^this
// off the anchor, where no skip is near.
constexpr double kLog2NoSkipNear = -9;
// A guarded sample rebases only from this near the anchor, and leaves the reference only from this far off
// it.
constexpr double kLog2NearAnchor = -3;
constexpr double kLog2FarFromReference = -4;
// A sample's own value replaces a delta whose error is so many bits larger.
constexpr double kWorseBits = 4;
// A sample is doubtful once its error is 2^this of a pixel's change, and 2^the second of its size. Without
// the second, an orbit that converges would be. Once a pixel's change is 2^the third of its size, nothing is
// right.
constexpr double kLog2DoubtfulShift = -5;
constexpr double kLog2VisibleError = -12;
constexpr double kLog2Chaotic = 24;
// A skip errs by about a float's rounding.
constexpr double kSkipDigits = 24;

// The exponent of the largest.
Value exponent_of(std::span<const Value> values) {
  Value largest = exponent(values.front());
  for (const Value each : values.subspan(1)) largest = max(largest, exponent(each));
  return largest;
}

Value log2_size_of(std::span<const Value> values) {
  Value largest = apply(Op::Log2Size, values.front());
  for (const Value each : values.subspan(1)) largest = max(largest, apply(Op::Log2Size, each));
  return largest;
}

// The stored values of one phase.
class TableReader {
 public:
  TableReader(const Perturbation& perturbation, std::size_t phase)
      : perturbation_(perturbation), row_(perturbation.phases[phase].row) {}

  Complex operator()(Assembler& out, Value leaf) const {
    const int exact = leaf.operand(0).id;
    const auto& variables = perturbation_.recurrence->variables;
    const auto variable = std::ranges::find(variables, exact, &graph::Recurrence::Variable::leaf);
    if (variable != variables.end())
      return at(out, Bank::Here, variable - variables.begin(), leaf.node().is_real);
    const bool is_fixed = leaf.stage() < graph::Stage::State;
    const std::vector<int>& slots = is_fixed ? perturbation_.fixed : row_;
    return at(out, is_fixed ? Bank::Fixed : Bank::Ahead, std::ranges::find(slots, exact) - slots.begin(),
              leaf.node().is_real);
  }

  static Complex at(Assembler& out, Bank bank, std::size_t slot, bool is_real) {
    const auto word = [&](int index) { return out.word(bank, slot * ELEMENT_WORDS + index); };
    const routine::Real im = is_real ? word(0).with(0) : word(1);
    if (!out.is_wide()) {
      // Beside a fast delta in floats, a part beyond the table's reach is as good as nothing.
      if (im.builder->type() == routine::NumberType::Float) return out.arithmetic().small(word(0), im);
      return out.arithmetic().small(word(0) * power_of_two(word(2)),
                                    is_real ? im : im * power_of_two(word(3)));
    }
    Complex value = out.arithmetic().scaled(word(0), im, word(2));
    if (!is_real) value.im_exponent = word(3);
    return value;
  }

 private:
  const Perturbation& perturbation_;
  const std::vector<int>& row_;
};

class PerturbedCompiler {
 public:
  PerturbedCompiler(const Perturbation& perturbation, Program& program)
      : perturbation_(perturbation),
        recurrence_(*perturbation.recurrence),
        program_(program),
        graph_(perturbation.graph),
        builder_(program.request.type),
        deltas_(graph_.at(perturbation.deltas)),
        point_(graph_.at(perturbation.point_delta)),
        state_(recurrence_, deltas_, point_, true, perturbation.is_guarded(), program, builder_),
        is_double_(program.request.type == routine::NumberType::Double),
        digits_(is_double_ ? std::numeric_limits<double>::digits : std::numeric_limits<float>::digits),
        spare_bits_(is_double_ && program.request.has_groups ? kSpareBits : 0),
        floor_(graph_.input(graph::Stage::Point, true)) {
    for (std::size_t index = 0; perturbation.is_guarded() && index < deltas_.size(); ++index)
      noise_.push_back(state_.add());
    program.own_words += kWidePoint.words() + kNarrowPoint.words();
    program.delta_words = kWidePoint.words() * static_cast<int>(deltas_.size());
    program.result_words = RESULT_REBASED + 2 * program.delta_words;
    program.row_slots = static_cast<int>(perturbation.row_slots());
    program.can_doubt = perturbation.is_guarded();
  }

  void compile() {
    add_start();
    for (std::size_t phase = 0; phase < perturbation_.phases.size(); ++phase) {
      const auto step =
          perturbation_.is_guarded() ? &PerturbedCompiler::guarded_step : &PerturbedCompiler::line_step;
      program_.steps.push_back((this->*step)(phase, true));
      program_.fast_steps.push_back((this->*step)(phase, false));
    }
    if (perturbation_.is_guarded()) {
      program_.plain_step = plain_step(true);
      program_.plain_fast_step = plain_step(false);
    } else if (const Request& request = program_.request;
               request.has_groups && !request.wants_points && !request.wants_slopes) {
      add_strides();
    }
    for (const bool is_wide : {false, true}) {
      const auto out = assembler(is_wide);
      state_.put_unchanged(*out);
      (is_wide ? program_.to_wide : program_.to_fast) = out->finish();
    }
    program_.arrive = finish(*assembler(true));
    add_measure();
    if (can_skip(perturbation_)) add_skip();
    // A line's orbit that returns to within a few roundings of doubles has settled.
    state_.finish(true, is_double_ && recurrence_.is_lines ? 0x1p-48 : 0);
  }

 private:
  static constexpr Cell kWidePoint{Bank::Own, OWN_INPUTS};
  static constexpr Cell kNarrowPoint{Bank::Own, OWN_INPUTS + 3, false, false};

  std::unique_ptr<Assembler> assembler(bool is_wide, std::size_t phase = 0) {
    return state_.assembler(
        is_wide, [this, is_wide, table = TableReader(perturbation_, phase)](Assembler& out, Value leaf) {
          if (leaf == point_) return out.load(is_wide ? kWidePoint : kNarrowPoint);
          if (leaf == floor_) return out.arithmetic().small(out.word(Bank::View, VIEW_LOG2_FLOOR));
          if (leaf.id == perturbation_.digits) return out.arithmetic().small(builder_.constant(digits_));
          return table(out, leaf);
        });
  }

  // A thread keeps the variables of the row that it has arrived at, and so reads each row once.
  routine::Routine finish(Assembler& out) const {
    for (std::size_t word = 0; !program_.request.has_groups && word < deltas_.size() * ELEMENT_WORDS; ++word)
      out.put({Bank::Here, static_cast<int>(word)}, out.word(Bank::Ahead, word));
    return out.finish();
  }

  Values deciding(Values values) const {
    values.resize(recurrence_.deciding_variables);
    return values;
  }

  // One rounding of a number with that exponent. Its direction is arbitrary, since later steps turn it.
  static Value rounding_of(Value error_exponent) {
    return apply(Op::PowerOfTwo, error_exponent) * error_exponent.with(0.8, 0.6);
  }

  void add_start() {
    const auto out = assembler(true);
    const Complex point = out->arithmetic().normalised(out->load({Bank::Own, OWN_POINT}, true));
    out->lowering().set(point_, point);
    out->put(kWidePoint, point);
    out->put(kNarrowPoint, point);
    const Values first = graph_.at(perturbation_.first_deltas);
    state_.put_start(*out, first);
    for (std::size_t index = 0; index < noise_.size(); ++index)
      out->put(state_.cell_of(noise_[index]), rounding_of(rounding_.error_of(first[index]) - digits_));
    const Value reference = graph_.at(perturbation_.firsts.front());
    if (!perturbation_.is_guarded()) put_line_rebase(*out, reference, first.front());
    program_.start = out->finish();
  }

  void put_candidates(Assembler& out, const Values& values, int first_word) const {
    for (std::size_t index = 0; index < values.size(); ++index)
      out.put({Bank::Result, first_word + static_cast<int>(index) * kWidePoint.words()}, values[index]);
  }

  double log2_least_fast() const { return is_double_ ? kLog2LeastFastDouble : kLog2LeastFastFloat; }
  double log2_small() const { return program_.request.has_groups ? kLog2SmallInGroups : kLog2SmallAlone; }

  // A power of degree d cancels d times the bits by which the sample is nearer zero than the reference.
  // Doubles have bits to spare, so a group of them rebases later, and nearly any of its lanes can go along.
  void put_line_rebase(Assembler& out, Value reference, Value delta) const {
    const double share =
        std::exp2(-2.0 * (spare_bits_ > 0 ? kSpareBits / 2 : 2) / recurrence_.power_map->lines.max_degree());
    const double least_gap = std::min(1 - std::sqrt(share), 0.5) / 2;
    const Value is_far = at_most(std::exp2(2 * kLog2NoSkipNear), norm(reference));
    const Value least_share = select(is_far, delta.with(least_gap * least_gap * std::exp2(-2 * spare_bits_)),
                                     delta.with(least_gap * least_gap));
    put_candidates(out, {reference + delta}, RESULT_REBASED);
    out.put_flag(FLAG_MUST_REBASE, less(norm(reference + delta), norm(reference) * share));
    if (program_.request.has_groups)
      out.put_flag(FLAG_MAY_REBASE, at_most(norm(reference) * least_share, norm(delta)));
  }

  routine::Routine line_step(std::size_t index, bool is_wide) {
    const Perturbation::Phase& phase = perturbation_.phases[index];
    const Request& request = program_.request;
    const auto out = assembler(is_wide, index);
    out->arithmetic().trust_sums();
    const Values next{graph_.at(phase.next.front().delta)};
    const Value value = graph_.at(phase.next.front().value);
    state_.put_step(*out, next, next, {});
    if (request.wants_points)
      out->put_point(passes::stored(graph_.at(recurrence_.variables.front().leaf)) + deltas_.front());
    if (request.wants_slopes)
      out->put({Bank::Result, RESULT_SLOPE}, state_.changes_of(next, {value.with(1)}, value.absent())[0]);

    put_line_rebase(*out, graph_.at(phase.next.front().reference), next.front());
    const Value size = norm(next.front());
    const auto is_above = [&](double log2_size) {
      return is_wide ? at_most(log2_size, exponent(next.front())) : at_most(std::exp2(2 * log2_size), size);
    };
    out->put_flag(FLAG_GOES_ON, graph_.at(phase.goes_on));
    out->put_flag(FLAG_IN_RANGE, is_above(is_wide ? log2_least_fast() + kFastMarginBits : log2_least_fast()));
    out->put_flag(FLAG_IS_SMALL, is_wide ? less(exponent(next.front()), log2_small())
                                         : less(size, std::exp2(2 * log2_small())));
    return finish(*out);
  }

  void add_strides() {
    const std::size_t phases = program_.fast_steps.size();
    for (std::size_t first = 0; first < phases; ++first) {
      routine::Chain chain(program_.row_slots * static_cast<int>(ELEMENT_WORDS));
      for (std::size_t step = 0; step < LEAF_STEPS; ++step) {
        chain.append(program_.fast_steps[(first + step) % phases]);
        chain.require(FLAG_IN_RANGE);
        chain.require(FLAG_MUST_REBASE, false);
      }
      // What escapes on the way is huge or not a number at the end.
      chain.require(FLAG_GOES_ON);
      program_.strides.push_back(chain.finish(FLAG_GOES_ON, {FLAG_IS_SMALL}));
    }
  }

  // What a guarded step has computed, with or without a reference.
  struct Moves {
    Values next;      // the state if the sample stays as it is
    Values changing;  // the most accurate form of that
    Values errors;    // the exponents of its errors
    Values values;
    Values rebased;
    Value goes_on;
    Values reported;
    Values whole;  // the deltas, where the state holds only a part of them
  };

  routine::Routine guarded_step(std::size_t /*phase*/, bool is_wide) {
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
    const Value size = exponent_of(deciding(moves.next));
    const Value from_anchor = exponent_of(deciding(moves.rebased));
    const Value from_zero = exponent_of(deciding(moves.values));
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

  // The state holds what is left of each delta, and of its changes, without the part that the slopes give. So
  // the step that leaves the reference must know that it does, and no sample goes along or comes back.
  routine::Routine step_with_slopes(Assembler& out, Moves moves, Value must_leave) {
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
    put_moves(out, moves, exponent_of(deciding(moves.next)));
    out.put_flag(FLAG_MUST_LEAVE, leaves);
    for (const int flag :
         {FLAG_MAY_LEAVE, FLAG_MUST_REBASE, FLAG_MAY_REBASE, FLAG_NEAR_ANCHOR, FLAG_IS_SMALL})
      out.put_flag(flag, never);
    return finish(out);
  }

  routine::Routine plain_step(bool is_wide) {
    const Perturbation::Phase& phase = perturbation_.phases.front();
    Moves moves{.goes_on = graph_.at(phase.plain_goes_on), .reported = graph_.at(phase.plain_reported)};
    for (std::size_t index = 0; index < deltas_.size(); ++index) {
      moves.next.push_back(graph_.at(phase.next[index].plain));
      moves.errors.push_back(rounding_.error_of(moves.next.back()) - digits_);
      moves.rebased.push_back(moves.next.back() - graph_.at(perturbation_.anchors[index]));
    }
    moves.changing = moves.next;
    const Value from_anchor = exponent_of(deciding(moves.rebased));
    const auto out = assembler(is_wide);
    put_moves(*out, moves, exponent_of(deciding(moves.next)));
    // It returns a little nearer than it may leave, so that it does not go back and forth.
    out->put_flag(FLAG_MUST_REBASE, perturbation_.slopes.empty()
                                        ? less(from_anchor, kLog2FarFromReference - spare_bits_ / 2)
                                        : point_.with(0));
    out->put_flag(FLAG_IS_SMALL, point_.with(0));
    if (program_.request.has_groups) out->put_flag(FLAG_MAY_REBASE, less(from_anchor, kLog2FarFromReference));
    return out->finish();
  }

  // Carries the noise: a vector that gains one rounding at each step, and moves as the difference of two
  // samples does.
  void put_moves(Assembler& out, const Moves& moves, Value size) {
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
      out.put(state_.cell_of(noise_[index]), noise[index]);
    }
    const Value error = exponent_of(deciding(noise));
    const Value change =
        exponent_of(deciding(state_.changes_of(moves.whole.empty() ? moves.changing : moves.whole,
                                               state_.changes().front(), state_.directions().front())));
    const Value scale = max(exponent_of(deciding(moves.values.empty() ? moves.next : moves.values)), 0);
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
      in_range = both(both(in_range, is_sound), both(lowering.truth_of(at_most(log2_least_fast(), size)),
                                                     has_modest_table(out, moves)));
    }
    out.put_flag(FLAG_IS_DOUBTFUL, is_doubtful);
    out.put_flag(FLAG_IN_RANGE, in_range);
  }

  routine::Real has_modest_table(Assembler& out, const Moves& moves) {
    std::vector<int> roots{moves.goes_on.id};
    for (const Value value : moves.changing) roots.push_back(value.id);
    routine::Real largest = builder_.constant(0);
    for (const Value node : graph_.at(graph_.reach(roots))) {
      if (node.op() == Op::Stored)
        largest = largest + abs(out.lowering()(node).re) + abs(out.lowering()(node).im);
    }
    return less(exponent_of(largest), kLog2LargestStored);
  }

  void add_measure() {
    const auto out = assembler(true);
    // The true sample may be as far off as the noise, and a skip must not carry it past the steps that doubt
    // it.
    Values leaves = deltas_;
    leaves.insert(leaves.end(), noise_.begin(), noise_.end());
    for (const Value leaf : leaves)
      out->lowering().set(leaf, out->load(state_.cell_of(leaf), program_.request.has_groups));
    const Value size = log2_size_of(leaves);
    out->put_result(RESULT_LOG2_DELTA, size);
    out->put_result(RESULT_LOG2_POINT,
                    recurrence_.loop_reads_point ? apply(Op::Log2Size, point_) : size.with(kZeroExponent));
    program_.measure = out->finish();
  }

  void add_skip() {
    const SkipLayout layout{deltas_.size()};
    const auto out = assembler(true);
    std::vector<std::array<Value, 2>> blocks(layout.blocks());
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (std::size_t column = 0; column < 2; ++column) {
        const std::size_t first = layout.entries_of(block) + 2 * column;
        const routine::Real exponent = out->word(Bank::Skip, layout.exponent_of(block));
        blocks[block][column] = graph_.input(graph::Stage::State);
        out->lowering().set(
            blocks[block][column],
            {out->word(Bank::Skip, first), out->word(Bank::Skip, first + 1), exponent, exponent, false});
      }
    }
    const auto mapped = [&](Values from, Value of_point) {
      from.push_back(recurrence_.loop_reads_point || deltas_.size() > recurrence_.deciding_variables
                         ? of_point
                         : of_point.absent());
      Values to(deltas_.size(), of_point.absent());
      for (std::size_t block = 0; block < blocks.size(); ++block) {
        Value& total = to[block / from.size()];
        total = total + apply(Op::Linear, from[block % from.size()], blocks[block][0], blocks[block][1]);
      }
      return to;
    };
    const auto put = [&](const Values& leaves, const Values& values) {
      for (std::size_t index = 0; index < leaves.size(); ++index)
        out->put(state_.cell_of(leaves[index]), values[index]);
    };
    const Values next = mapped(deltas_, point_);
    put(deltas_, next);
    Value size = log2_size_of(next);
    out->put_flag(FLAG_IN_RANGE, at_most(log2_least_fast() + kFastMarginBits, exponent_of(deciding(next))));
    for (std::size_t direction = 0; direction < state_.changes().size(); ++direction)
      put(state_.changes()[direction], mapped(state_.changes()[direction], state_.directions()[direction]));
    if (perturbation_.is_guarded()) {
      Values noise = mapped(noise_, point_.absent());
      // A row's products may cancel, so its rounding goes by the largest of them.
      for (std::size_t index = 0; index < noise.size(); ++index) {
        Value largest = exponent(next[index]);
        for (std::size_t column = 0; column < deltas_.size(); ++column) {
          const auto& block = blocks[index * (deltas_.size() + 1) + column];
          largest = max(largest, exponent_of(block) + exponent(deltas_[column]));
        }
        // It is added outwards. Where the skip is a power of two, the two could otherwise cancel exactly.
        const Value rounding =
            rounding_of(largest - (program_.request.has_tight_skips ? digits_ : kSkipDigits));
        noise[index] = noise[index] + select(less(conj(noise[index]) * rounding, 0), -rounding, rounding);
      }
      put(noise_, noise);
      size = max(size, log2_size_of(noise));
      // The skipped steps were so near the reference's that its reports serve.
      Values reported;
      for (std::size_t index = 0; index < recurrence_.reports.size(); ++index) {
        reported.push_back(graph_.input(graph::Stage::State));
        out->lowering().set(reported.back(),
                            TableReader::at(*out, Bank::Ahead, deltas_.size() + index, false));
      }
      state_.put_reports(*out, reported);
    }
    out->put_result(RESULT_LOG2_DELTA, size);
    program_.skip = finish(*out);
  }

  const Perturbation& perturbation_;
  const graph::Recurrence& recurrence_;
  Program& program_;
  graph::Graph graph_;
  routine::Builder builder_;
  Values deltas_;
  Value point_;
  SampleState state_;
  passes::Rounding rounding_;
  Values noise_;
  bool is_double_;
  double digits_;
  double spare_bits_;
  Value floor_;
};

}  // namespace

Program perturbed_program(const Perturbation& perturbation, const Request& request) {
  Program program{request};
  PerturbedCompiler(perturbation, program).compile();
  return program;
}

routine::Routine linearisation(const Perturbation& perturbation, std::size_t index, bool with_radii) {
  const Perturbation::Phase& phase = perturbation.phases[index];
  const SkipLayout layout{perturbation.variables()};
  graph::Graph graph = perturbation.graph;
  routine::Builder builder(routine::NumberType::Double);
  const std::map<int, Cell> no_cells;
  Assembler out(builder, {.is_wide = true}, no_cells, TableReader(perturbation, index));
  if (with_radii) {
    out.put_result(SKIP_LOG2_DELTA_RADIUS, graph.at(phase.log2_delta_radius));
    out.put_result(SKIP_LOG2_POINT_RADIUS, graph.at(phase.log2_point_radius));
  }
  for (std::size_t block = 0; block < layout.blocks(); ++block) {
    const auto column = [&](int which) {
      return out.arithmetic().normalised(out.lowering()(graph.at(phase.stored_jacobian[block][which])));
    };
    const auto [of_one, of_i] = out.arithmetic().aligned(column(0), column(1));
    const std::array entries{of_one.re, of_one.im, of_i.re, of_i.im};
    for (std::size_t entry = 0; entry < entries.size(); ++entry)
      out.put({Bank::Result, static_cast<int>(layout.entries_of(block) + entry)}, entries[entry]);
    out.put({Bank::Result, static_cast<int>(layout.exponent_of(block))}, of_one.exponent);
  }
  return out.finish();
}

}  // namespace mandelscope::program
