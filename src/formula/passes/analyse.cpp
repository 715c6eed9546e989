#include "formula/passes/analyse.hpp"

#include "formula/passes/differentiate.hpp"
#include "formula/passes/lower.hpp"

namespace mandelscope::passes {

void analyse(graph::Recurrence& recurrence) {
  using graph::Op;
  constexpr double kLargestFloat = 1e37;
  // The finest threshold that a test may have in floats. Tests are mostly of squares, so this is a difference
  // of a hundred roundings.
  constexpr double kFinestFloatTest = 1e-10;

  // The square of a product with a factor beyond this, or its inverse, may underflow unnoticed.
  constexpr double kLargestFactor = 1e12;

  graph::Graph& graph = recurrence.graph;
  std::vector<int> of_loop;
  std::vector<int> moving;
  for (const graph::Recurrence::Phase& phase : recurrence.phases) {
    of_loop.push_back(phase.goes_on);
    of_loop.insert(of_loop.end(), phase.next.begin(), phase.next.begin() + recurrence.deciding_variables);
    moving.insert(moving.end(), phase.next.begin(), phase.next.end());
  }
  std::vector<int> deciding = of_loop;
  for (std::size_t index = 0; index < recurrence.variables.size(); ++index) {
    moving.push_back(recurrence.variables[index].first);
    if (index < recurrence.deciding_variables) deciding.push_back(moving.back());
  }
  recurrence.is_conformal = is_holomorphic(graph.at(moving));
  recurrence.loop_reads_point = std::ranges::binary_search(graph.reach(of_loop), recurrence.point);
  recurrence.reads_point = std::ranges::binary_search(graph.reach(deciding), recurrence.point);

  Evaluator evaluator;
  moving.insert(moving.end(), deciding.begin(), deciding.end());
  for (const graph::Value node : graph.at(graph.reach(moving))) {
    const Op op = node.op();
    const bool is_in_loop = node.stage() == graph::Stage::State;
    if (is_in_loop && ((op >= Op::Sqrt && op <= Op::Floor) || op == Op::Power ||
                       (op == Op::Divide && node.operand(1).varies())))
      recurrence.is_polynomial = false;
    for (const graph::Value operand : graph.at(node.node().reads())) {
      if (!node.varies() || operand.varies()) continue;
      const double size = std::abs(evaluator(operand));
      if ((op == Op::Multiply || op == Op::Divide) && size > 0 && std::max(size, 1 / size) > kLargestFactor)
        recurrence.has_modest_factors = false;
      const bool is_too_fine =
          is_in_loop && (op == Op::Less || op == Op::AtMost) && size > 0 && size < kFinestFloatTest;
      if (is_too_fine || (std::isfinite(size) && size > kLargestFloat)) recurrence.suits_floats = false;
    }
  }
}

}  // namespace mandelscope::passes
