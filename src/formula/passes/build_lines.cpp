#include <numbers>

#include "formula/passes/build.hpp"

namespace mandelscope::passes {

using graph::Recurrence;
using graph::Value;

void make_lines(Recurrence& recurrence, int added) {
  graph::Graph& graph = recurrence.graph;
  const graph::Lines& lines = recurrence.power_map->lines;
  const std::size_t count = lines.lines().size();
  const Value z = graph.input(graph::Stage::State);
  const Value zero = graph.constant(0);
  recurrence.is_lines = true;
  recurrence.variables = {{z.id, recurrence.power_map->is_julia ? recurrence.point : zero.id, zero.id}};
  recurrence.deciding_variables = 1;
  recurrence.phases.clear();
  for (std::size_t phase = 0; phase < count; ++phase) {
    const Value next = graph::after_line(lines.lines()[phase], z) + graph.at(added);
    recurrence.phases.push_back({{next.id}, at_most(norm(next), lines.escape_norm(phase + 1)).id, {next.id}});
  }
  const Value last = graph.input(graph::Stage::State);
  recurrence.reports = {{last.id, graph.input(graph::Stage::State).id}};

  const auto by_next_phase = [&](const auto& number_for) {
    Value chosen = graph.constant(number_for(0));
    for (std::size_t phase = 1; phase < count; ++phase)
      chosen = select(equal(graph.at(recurrence.next_phase), static_cast<double>(phase)),
                      graph.constant(number_for(phase)), chosen);
    return chosen;
  };
  // An orbit that has just escaped has ln ln |z|^2 between these.
  const auto least = [&](std::size_t phase) { return std::log(std::log(lines.escape_norm(phase))); };
  const auto most = [&](std::size_t phase) {
    return least(phase + count - 1) + std::log(graph::degree_of(lines.line_of_step(phase + count - 1)));
  };
  const auto width = [&](std::size_t phase) { return std::max(most(phase) - least(phase), 1e-6); };
  const Value level = real(log(real(log(norm(last)))));
  const Value lead = by_next_phase(
      [&](std::size_t phase) { return 1 + lines.lead(phase) + std::numbers::ln2 / lines.mean_log_degree(); });
  // The last point counts in full at the escape radius, and not at all where the one before it was there.
  const Value share =
      (by_next_phase([&](std::size_t phase) { return most(phase) > least(phase) ? most(phase) : 1e3; }) -
       level) *
      by_next_phase([&](std::size_t phase) { return 1 / width(phase); });
  recurrence.ending = {(lead - level * (1 / lines.mean_log_degree())).id, zero.id, level.id, share.id};
}

Recurrence recurrence_of(const graph::Lines& lines, const std::optional<DecimalComplex>& julia) {
  Recurrence recurrence;
  recurrence.power_map = {lines, julia.has_value(), julia};
  recurrence.reads_julia_constant = julia.has_value();
  make_lines(recurrence, julia ? recurrence.graph.parameter(*julia).id : recurrence.point);
  return recurrence;
}

}  // namespace mandelscope::passes
