#include "formula/program/perturbed_compiler.hpp"
#include "formula/program/row_reader.hpp"

namespace mandelscope::program {

using graph::Op;
using graph::Value;
using routine::Bank;

namespace {

// A skip errs by about a float's rounding.
constexpr double kSkipDigits = 24;

Value log2_size_of(std::span<const Value> values) {
  Value largest = apply(Op::Log2Size, values.front());
  for (const Value each : values.subspan(1)) largest = max(largest, apply(Op::Log2Size, each));
  return largest;
}

}  // namespace

void PerturbedCompiler::add_measure() {
  const auto out = assembler(true);
  // The true sample may be as far off as the noise, and a skip must not carry it past the steps that doubt
  // it.
  Values leaves = deltas_;
  leaves.insert(leaves.end(), noise_.begin(), noise_.end());
  for (const Value leaf : leaves)
    out->lowering().set(leaf, out->load(state_.location_of(leaf), program_.request.has_groups));
  const Value size = log2_size_of(leaves);
  out->put_result(RESULT_LOG2_DELTA, size);
  out->put_result(RESULT_LOG2_POINT,
                  recurrence_.loop_reads_point ? apply(Op::Log2Size, point_) : size.with(kZeroExponent));
  program_.measure = out->finish();
}

void PerturbedCompiler::add_skip() {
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
      out->put(state_.location_of(leaves[index]), values[index]);
  };
  const Values next = mapped(deltas_, point_);
  put(deltas_, next);
  Value size = log2_size_of(next);
  out->put_flag(FLAG_IN_RANGE, at_most(log2_least_fast() + kFastMarginBits, exponent_among(deciding(next))));
  for (std::size_t direction = 0; direction < state_.changes().size(); ++direction)
    put(state_.changes()[direction], mapped(state_.changes()[direction], state_.directions()[direction]));
  if (perturbation_.is_guarded()) {
    Values noise = mapped(noise_, point_.absent());
    // A row's products may cancel, so its rounding goes by the largest of them.
    for (std::size_t index = 0; index < noise.size(); ++index) {
      Value largest = exponent(next[index]);
      for (std::size_t column = 0; column < deltas_.size(); ++column) {
        const auto& block = blocks[index * (deltas_.size() + 1) + column];
        largest = max(largest, exponent_among(block) + exponent(deltas_[column]));
      }
      // The rounding is added in the noise's own direction. Where the skip is a power of two, the two could
      // otherwise cancel exactly.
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
      out->lowering().set(reported.back(), RowReader::at(*out, Bank::Ahead, deltas_.size() + index, false));
    }
    state_.put_reports(*out, reported);
  }
  out->put_result(RESULT_LOG2_DELTA, size);
  program_.skip = finish(*out);
}

}  // namespace mandelscope::program
