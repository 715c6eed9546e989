#include "base/geometry.hpp"
#include "formula/program/sample_state.hpp"
#include "formula/routine/chain.hpp"

namespace mandelscope::program {

namespace {

void add_round(Program& program, const graph::Recurrence& recurrence) {
  // A number with many divisors, since a cycle is seen when its period divides the steps since the snapshot.
  constexpr std::size_t kRoundSteps = 12;
  // Past this cost, little of a step's time goes to its state and its flags.
  constexpr double kCheapStep = 40;
  const std::size_t phases = program.steps.size();
  const Request& request = program.request;
  const bool has_round =
      request.has_groups && !request.wants_points && !request.wants_slopes && program.cost() <= kCheapStep;
  program.round_steps = divide_rounding_up(has_round ? 2 * kRoundSteps : kRoundSteps, phases) * phases;
  if (!has_round) return;

  routine::Chain chain;
  for (std::size_t step = 0; step < program.round_steps; ++step) {
    chain.append(program.steps[step % phases]);
    chain.require(FLAG_IN_RANGE);
    // An orbit of a power map that has failed its test never passes it again, unless it has overflowed.
    if (!recurrence.power_map || step + 1 == program.round_steps) chain.require(FLAG_GOES_ON);
  }
  if (recurrence.power_map && !recurrence.is_lines) {
    chain.append(program.watch);
    chain.require(FLAG_IN_RANGE);
  }
  program.round = chain.finish(FLAG_GOES_ON);
}

}  // namespace

double Program::cost() const {
  // The start and the end are shared among about so many steps.
  constexpr double kTypicalSteps = 64;
  const routine::Routine& dearest = *std::ranges::max_element(steps, {}, &routine::Routine::cost);
  return dearest.cost() + (start.cost() + end.cost()) / kTypicalSteps;
}

Program plain_program(const graph::Recurrence& recurrence, const Request& request) {
  using graph::Value;
  using routine::Bank;
  Program program{request};
  graph::Graph graph = recurrence.graph;
  routine::Builder builder(request.type);
  SampleState::Values variables;
  SampleState::Values first;
  for (const graph::Recurrence::Variable& variable : recurrence.variables) {
    variables.push_back(graph.at(variable.leaf));
    first.push_back(graph.at(variable.first));
  }
  SampleState state(recurrence, variables, graph.at(recurrence.point), request.is_wide, false, program,
                    builder);
  const auto leaf_for = [&](Assembler& out, Value leaf) {
    if (leaf.id == recurrence.point) return out.load({Bank::Own, OWN_POINT, false, false});
    return out.arithmetic().small(out.word(Bank::Own, OWN_COLUMN), out.word(Bank::Own, OWN_ROW));
  };

  const std::unique_ptr<Assembler> start = state.assembler(request.is_wide, leaf_for);
  std::ranges::for_each(first, std::ref(start->lowering()));
  const routine::Real starts_in_range = start->arithmetic().is_in_range();
  state.put_start(*start, first);

  std::vector<routine::Assignments> steps;
  for (const graph::Recurrence::Phase& phase : recurrence.phases) {
    const std::unique_ptr<Assembler> step = state.assembler(request.is_wide, leaf_for);
    const SampleState::Values next = graph.at(phase.next);
    step->put_goes_on(graph.at(phase.goes_on), graph.at(phase.reported.front()));
    std::ranges::for_each(next, std::ref(step->lowering()));
    // The range of a line's powers is kept by its escape radius. Changes and tallies come later, and do not
    // count.
    const bool is_safe = request.is_wide || recurrence.is_lines;
    step->put_flag(FLAG_IN_RANGE,
                   is_safe ? builder.constant(1) : both(starts_in_range, step->arithmetic().is_in_range()));
    state.put_step(*step, next, next, graph.at(phase.reported));
    if (request.wants_points) step->put_point(graph.at(recurrence.reports.front().latest));
    if (request.wants_slopes)
      step->put({Bank::Result, RESULT_SLOPE}, state.changes_of(next, {graph.constant(1)}, graph.at(0))[0]);
    steps.push_back(step->outputs);
  }

  // What does not change along an orbit is computed once, by the start.
  std::map<int, routine::Port> invariants;
  for (const routine::Assignments& outputs : steps) {
    for (const routine::Real invariant : builder.loop_invariants(outputs)) {
      if (invariants.try_emplace(invariant.id, routine::Port{Bank::Own, program.own_words}).second)
        start->put({Bank::Own, program.own_words++}, invariant);
    }
  }
  program.start = start->finish();
  for (const routine::Assignments& outputs : steps)
    program.steps.push_back(builder.routine(outputs, invariants));
  // Only a Julia set's first point can be too large for the next power.
  program.can_doubt = !request.is_wide && (!recurrence.is_lines || recurrence.starts_on_orbit());
  state.finish(request.is_wide, 0);
  add_round(program, recurrence);
  return program;
}

}  // namespace mandelscope::program
