#include "formula/program/exact_orbit.hpp"

#include <utility>

#include "formula/passes/differentiate.hpp"
#include "formula/passes/lower.hpp"
#include "formula/program/program.hpp"

namespace mandelscope::program {
namespace {

routine::Routine exact_routine(const passes::Perturbation& perturbation, std::span<const graph::Value> values,
                               std::optional<graph::Value> test) {
  using routine::Bank;
  const graph::Recurrence& recurrence = *perturbation.recurrence;
  std::vector<int> state;
  state.reserve(recurrence.variables.size() + perturbation.slopes.size());
  for (const graph::Recurrence::Variable& variable : recurrence.variables) state.push_back(variable.leaf);
  state.insert(state.end(), perturbation.slopes.begin(), perturbation.slopes.end());
  routine::Builder builder(routine::NumberType::Big);
  passes::Lowering lowering(builder, {}, [&](graph::Value leaf) {
    const auto parts = [&](Bank bank, int first) {
      return lowering.arithmetic().small(
          builder.input({bank, first}),
          leaf.node().is_real ? builder.constant(0) : builder.input({bank, first + 1}));
    };
    if (const auto found = std::ranges::find(state, leaf.id); found != state.end())
      return parts(Bank::State, 2 * static_cast<int>(found - state.begin()));
    // Any other leaf is a coefficient of a series, which its reference fills in.
    return leaf.id == recurrence.point ? parts(Bank::Own, 0)
                                       : lowering.arithmetic().small(builder.constant(0));
  });
  routine::Assignments outputs;
  for (const graph::Value value : values) {
    for (const routine::Real part : {lowering(value).re, lowering(value).im})
      outputs.emplace_back(routine::Port{Bank::Result, static_cast<int>(outputs.size())}, part);
  }
  if (test) outputs.emplace_back(routine::Port{Bank::Flag}, lowering.truth_of(*test));
  return builder.routine(outputs);
}

}  // namespace

ExactProgram::ExactProgram(std::shared_ptr<const passes::Perturbation> of) : perturbation(std::move(of)) {
  const graph::Recurrence& recurrence = *perturbation->recurrence;
  graph::Graph graph = perturbation->graph;
  std::vector<int> nodes;
  for (const auto part : {&graph::Recurrence::Variable::first, &graph::Recurrence::Variable::anchor}) {
    for (const graph::Recurrence::Variable& variable : recurrence.variables) nodes.push_back(variable.*part);
  }
  nodes.insert(nodes.end(), perturbation->fixed.begin(), perturbation->fixed.end());
  std::array<passes::Tangent, 2> along;
  along[0].set(graph.at(recurrence.point), graph.constant(1));
  along[1].set(graph.at(recurrence.point), graph.constant(0, 1));
  for (const graph::Recurrence::Variable& variable : recurrence.variables) {
    for (passes::Tangent& tangent : along) nodes.push_back(tangent(graph.at(variable.first)).id);
  }
  start = exact_routine(*perturbation, graph.at(nodes), std::nullopt);

  for (std::size_t phase = 0; phase < recurrence.phases.size(); ++phase) {
    const std::optional test = graph.at(recurrence.phases[phase].goes_on);
    steps.push_back(exact_routine(*perturbation, graph.at(perturbation->phases[phase].row),
                                  recurrence.is_lines ? std::nullopt : test));
    const auto machine = [&](bool with_radii) {
      return routine::make_lane_machine<double>(linearisation(*perturbation, phase, with_radii),
                                                routine::best_instruction_set());
    };
    jacobians.push_back(machine(false));
    if (can_skip(*perturbation)) linearisations.push_back(machine(true));
  }
}

ExactOrbit::ExactOrbit(const ExactProgram& program, const BigComplex& point)
    : perturbation_(*program.perturbation),
      variables_(perturbation_.variables()),
      point_{point.re, point.im},
      start_(program.start, point_, point.re.bits()),
      state_(2 * (variables_ + perturbation_.slopes.size()), BigFloat(0.0, point.re.bits())),
      earlier_state_(state_) {
  for (const routine::Routine& step : program.steps)
    steps_.push_back(std::make_unique<routine::BigMachine>(step, point_, point.re.bits()));
  for (std::size_t index = 0; index < variables_; ++index)
    set_variable(index, big_complex(parts_of(start_, index)));
  const std::size_t columns = perturbation_.slope_columns();
  for (std::size_t slope = 0; slope < perturbation_.slopes.size(); ++slope)
    set_variable(variables_ + slope, big_complex(first_change(slope / columns, slope % columns)));
}

void ExactOrbit::set_variable(std::size_t index, const BigComplex& value) {
  mpfr_set(state_[2 * index].get(), value.re.get(), MPFR_RNDN);
  mpfr_set(state_[2 * index + 1].get(), value.im.get(), MPFR_RNDN);
}

void ExactOrbit::start_at_anchor(std::size_t phase) {
  phase_ = phase;
  for (std::size_t index = 0; index < variables_; ++index) set_variable(index, big_complex(anchor(index)));
}

ExactOrbit::Parts ExactOrbit::first_change(std::size_t variable, std::size_t column) const {
  return parts_of(start_, 2 * variables_ + perturbation_.fixed.size() + 2 * variable + column);
}

void ExactOrbit::step() {
  last_ = std::exchange(phase_, phase_ + 1 == steps_.size() ? 0 : phase_ + 1);
  routine::BigMachine& machine = *steps_[last_];
  // An output may be a word of the old state, which must therefore stay as it is.
  state_.swap(earlier_state_);
  machine.run(earlier_state_);
  const std::size_t before_slopes = 2 * (perturbation_.careful_slot() - variables_);
  for (std::size_t word = 0; word < state_.size(); ++word)
    mpfr_set(state_[word].get(), machine.output(word < 2 * variables_ ? word : word + before_slopes).get(),
             MPFR_RNDN);
}

bool ExactOrbit::has_passed_test() const {
  return !mpfr_zero_p(steps_[last_]->output(2 * stored_slots()).get());
}

}  // namespace mandelscope::program
