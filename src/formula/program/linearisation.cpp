#include "formula/program/row_reader.hpp"

namespace mandelscope::program {

routine::Routine linearisation(const passes::Perturbation& perturbation, std::size_t index, bool with_radii) {
  const passes::Perturbation::Phase& phase = perturbation.phases[index];
  const SkipLayout layout{perturbation.variables()};
  graph::Graph graph = perturbation.graph;
  routine::Builder builder(routine::NumberType::Double);
  const std::map<int, Location> no_locations;
  Assembler out(builder, {.is_wide = true}, no_locations, RowReader(perturbation, index));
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
      out.put({routine::Bank::Result, static_cast<int>(layout.entries_of(block) + entry)}, entries[entry]);
    out.put({routine::Bank::Result, static_cast<int>(layout.exponent_of(block))}, of_one.exponent);
  }
  return out.finish();
}

}  // namespace mandelscope::program
