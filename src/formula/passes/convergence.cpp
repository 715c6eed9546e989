#include "formula/passes/convergence.hpp"

#include "formula/passes/lower.hpp"

namespace mandelscope::passes {
namespace {

// The node's values along the orbit of a point, for as long as they have a double's digits.
std::vector<double> trial_values(graph::Value falling, std::span<const LoopVariable> variables,
                                 std::complex<double> point) {
  constexpr std::size_t kSteps = 24;
  constexpr double kLeastClear = 1e-27;  // the square of a few hundred roundings
  std::vector<Complex> state;
  std::vector<double> values;
  routine::Builder builder(routine::NumberType::Double);
  const auto step = [&](graph::Value LoopVariable::*part) {
    Lowering lowering(builder, {}, [&](graph::Value /*leaf*/) {
      return Arithmetic(builder, {}).small(builder.constant(point.real()), builder.constant(point.imag()));
    });
    for (std::size_t index = 0; index < state.size(); ++index)
      lowering.set(variables[index].leaf, state[index]);
    if (!state.empty()) values.push_back(lowering(falling).re.instruction().value);
    state.clear();
    for (const LoopVariable& variable : variables) state.push_back(lowering(variable.*part));
  };
  step(&LoopVariable::first);
  for (std::size_t count = 0; count < kSteps && (values.empty() || values.back() > kLeastClear); ++count)
    step(&LoopVariable::next);
  if (!values.empty()) values.pop_back();
  return values;
}

}  // namespace

Convergence convergence_of(graph::Value falling, std::span<const LoopVariable> variables) {
  constexpr double kNear = 1e-3;  // below this, the power outweighs the factor
  constexpr int kHighestOrder = 4;
  for (const std::complex<double> point : {std::complex(0.93, 0.21), {-0.41, 0.87}, {2.3, -1.1}}) {
    const std::vector<double> values = trial_values(falling, variables, point);
    if (values.size() < 2 || !(values.end()[-2] < kNear)) continue;
    const double before = values.end()[-2];
    const double order = std::round(std::log(values.back()) / std::log(before));
    if (order >= 2 && order <= kHighestOrder)
      return {static_cast<int>(order), values.back() / std::pow(before, order)};
  }
  return {};
}

}  // namespace mandelscope::passes
