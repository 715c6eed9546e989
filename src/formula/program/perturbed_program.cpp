#include "formula/program/perturbed_compiler.hpp"
#include "formula/program/row_reader.hpp"
#include "formula/routine/chain.hpp"

#include "formula/skip_index.h"

namespace mandelscope::program {

using graph::Value;
using passes::Complex;
using passes::Perturbation;
using routine::Bank;

namespace {

// The bits of precision that a group of lanes in doubles gives up, so that its lanes can stay together.
constexpr double kSpareBits = 16;

}  // namespace

PerturbedCompiler::PerturbedCompiler(const Perturbation& perturbation, Program& program)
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

void PerturbedCompiler::compile() {
  add_start();
  for (std::size_t phase = 0; phase < perturbation_.phases.size(); ++phase) {
    const auto step = [&](bool is_wide) {
      return perturbation_.is_guarded() ? guarded_step(is_wide) : line_step(phase, is_wide);
    };
    program_.steps.push_back(step(true));
    program_.fast_steps.push_back(step(false));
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

Value PerturbedCompiler::exponent_among(std::span<const Value> values) {
  Value largest = exponent(values.front());
  for (const Value each : values.subspan(1)) largest = max(largest, exponent(each));
  return largest;
}

std::unique_ptr<Assembler> PerturbedCompiler::assembler(bool is_wide, std::size_t phase) {
  return state_.assembler(
      is_wide, [this, is_wide, table = RowReader(perturbation_, phase)](Assembler& out, Value leaf) {
        if (leaf == point_) return out.load(is_wide ? kWidePoint : kNarrowPoint);
        if (leaf == floor_) return out.arithmetic().small(out.word(Bank::View, VIEW_LOG2_FLOOR));
        if (leaf.id == perturbation_.digits) return out.arithmetic().small(builder_.constant(digits_));
        return table(out, leaf);
      });
}

// Ends a routine. A GPU thread keeps the variables of the row that it has arrived at, and so reads each row
// once.
routine::Routine PerturbedCompiler::finish(Assembler& out) const {
  for (std::size_t word = 0; !program_.request.has_groups && word < deltas_.size() * ELEMENT_WORDS; ++word)
    out.put({Bank::Here, static_cast<int>(word)}, out.word(Bank::Ahead, word));
  return out.finish();
}

void PerturbedCompiler::put_candidates(Assembler& out, const Values& values, int first_word) const {
  for (std::size_t index = 0; index < values.size(); ++index)
    out.put({Bank::Result, first_word + static_cast<int>(index) * kWidePoint.words()}, values[index]);
}

void PerturbedCompiler::add_start() {
  const auto out = assembler(true);
  const Complex point = out->arithmetic().normalised(out->load({Bank::Own, OWN_POINT}, true));
  out->lowering().set(point_, point);
  out->put(kWidePoint, point);
  out->put(kNarrowPoint, point);
  const Values first = graph_.at(perturbation_.first_deltas);
  state_.put_start(*out, first);
  for (std::size_t index = 0; index < noise_.size(); ++index)
    out->put(state_.location_of(noise_[index]), rounding_of(rounding_.error_of(first[index]) - digits_));
  const Value reference = graph_.at(perturbation_.firsts.front());
  if (!perturbation_.is_guarded()) put_line_rebase(*out, reference, first.front());
  program_.start = out->finish();
}

// Puts the flags and the delta for rebasing a sample of lines. A power of degree d cancels d times the bits
// by which the sample is nearer zero than the reference. Doubles have bits to spare, so a group of them
// rebases later, and nearly any of its lanes can go along.
void PerturbedCompiler::put_line_rebase(Assembler& out, Value reference, Value delta) const {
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

routine::Routine PerturbedCompiler::line_step(std::size_t index, bool is_wide) {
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

void PerturbedCompiler::add_strides() {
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

Program perturbed_program(const Perturbation& perturbation, const Request& request) {
  Program program{request};
  PerturbedCompiler(perturbation, program).compile();
  return program;
}

}  // namespace mandelscope::program
