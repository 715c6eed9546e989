#include "colour/channels/term.hpp"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "base/recently_used.hpp"
#include "formula/passes/build.hpp"
#include "formula/passes/lower.hpp"
#include "formula/routine/kernel_text.hpp"
#include "formula/syntax/parser.hpp"

namespace mandelscope::colour {
namespace {

using routine::Bank;

// A mean of terms up to this stays finite, and so does the square of one.
constexpr double kLargestTerm = 1e15;

routine::Routine routine_of(const scene::Statistic& statistic) {
  graph::Recurrence holder;
  graph::Graph& graph = holder.graph;
  routine::Builder builder(routine::NumberType::Float);
  passes::Lowering lowering(builder, {});
  const passes::Arithmetic& arithmetic = lowering.arithmetic();

  std::vector<graph::Value> variables(syntax::kTermC + 1, graph.constant(0));
  const auto give = [&](int variable, Bank bank, int word) {
    variables[variable] = graph.input(graph::Stage::State);
    const routine::Real re = builder.input({bank, word});
    lowering.set(variables[variable], arithmetic.small(re, builder.input({bank, word + 1})));
  };
  give(syntax::kZ, Bank::State, Term::kZ);
  give(syntax::kTermU, Bank::State, Term::kU);
  give(syntax::kTermC, Bank::State, Term::kC);
  for (int index = 0; index < std::ssize(statistic.parameters); ++index)
    give(syntax::kP1 + index, Bank::View, 2 * index);
  variables[syntax::kPi] = graph.pi();
  variables[syntax::kE] = exp(graph.constant(1));
  const graph::Value value =
      passes::value_of_loop(syntax::parse_term(statistic.expression), variables, holder);

  // The root of a norm has no branch to choose, and that of c is in the tally.
  for (const int id : graph.reach({value.id})) {
    if (graph.node(id).op != graph::Op::Sqrt) continue;
    const graph::Value square = graph.at(graph.node(id).operands[0]);
    if (square.op() != graph::Op::Norm) continue;
    const bool is_of_c = square.node().operands[0] == variables[syntax::kTermC].id;
    lowering.set(graph.at(id), arithmetic.small(is_of_c ? builder.input({Bank::State, Term::kCSize})
                                                        : sqrt(lowering(square).re)));
  }

  routine::Real term = lowering(value).re;
  if (statistic.form == scene::Statistic::Form::Typed) {
    const double otherwise = statistic.accumulator == scene::Accumulator::Least ? LEAST_OF_NOTHING : 0;
    const routine::Real is_number = is_finite(term);
    term = select(is_number, clamp(term, -kLargestTerm, kLargestTerm), term.with(otherwise));
  }
  return builder.routine({{{Bank::Result, 0}, term}});
}

}  // namespace

std::shared_ptr<const Term> Term::of(const scene::Statistic& statistic) {
  using Key = std::tuple<std::string, scene::Accumulator, scene::Statistic::Form>;
  static std::mutex mutex;
  static RecentlyUsed<Key, std::shared_ptr<const Term>> kept;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Term>& term = kept[{statistic.expression, statistic.accumulator, statistic.form}];
  if (!term) term = std::make_shared<const Term>(statistic);
  return term;
}

Term::Term(const scene::Statistic& statistic) {
  const routine::Routine routine = routine_of(statistic);
  machine_ = routine::make_lane_machine<float>(routine, routine::best_instruction_set());
  statements_ = routine::KernelWriter(routine::NumberType::Float).statements(routine);
}

void Term::run(const StatisticRules& rules, const Points& points, std::size_t lanes,
               routine::Row<float>& terms) const {
  // Enough for all but long expressions.
  constexpr std::size_t kUsualScratchRows = 32;
  std::array<routine::Row<float>, kUsualScratchRows> usual;
  std::vector<routine::Row<float>> more(machine_->scratch_rows() > usual.size() ? machine_->scratch_rows()
                                                                                : 0);
  const std::array<double, 6> parameters{rules.p1_re, rules.p1_im, rules.p2_re,
                                         rules.p2_im, rules.p3_re, rules.p3_im};
  routine::Banks<float> banks{.state = points.data(), .result = &terms};
  banks.of(Bank::View) = parameters.data();
  routine::Flags flags;
  machine_->run(banks, lanes, flags, more.empty() ? usual.data() : more.data());
}

float Term::at(const StatisticRules& rules, const std::array<float, kWords>& point) const {
  // A machine takes a whole vector, and stray numbers in it could be slow ones.
  constexpr std::size_t kWidestVector = 16;
  Points points;
  for (std::size_t word = 0; word < point.size(); ++word)
    std::fill_n(points[word].begin(), kWidestVector, point[word]);
  routine::Row<float> terms;
  run(rules, points, 1, terms);
  return terms[0];
}

}  // namespace mandelscope::colour
