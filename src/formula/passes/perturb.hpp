#pragma once

#include <memory>

#include "formula/graph/recurrence.hpp"

namespace mandelscope::passes {

// A reference's value of a node, rounded only after it has been computed.
graph::Value stored(graph::Value exact);

// A recurrence as the differences of a sample from a reference orbit. docs/formulas.md derives it. Each
// number here is a node of the graph.
//
// Lines of operations cancel nowhere, so their differences follow one rule for each operation. Any other
// formula is *guarded*: the linear part of each step comes from the reference, and the step says how accurate
// it was.
struct Perturbation {
  // The powers of the series that may stand in for a step's remainder.
  static constexpr int kLeastSeriesPower = 2;
  static constexpr int kSeriesTerms = 5;

  // A variable after a step.
  struct Moved {
    int delta = 0;  // from the reference
    int kept = 0;  // what the state holds: the delta, or with slopes its part that is not linear in the point
    int value = 0;      // the same from the sample's own values, which is better where the delta cancels
    int reference = 0;  // stored
    int gap = 0;        // stored: from the anchor to the reference
    int plain = 0;      // after a step with no reference, for which the leaves of the deltas hold the values
  };

  // A linear map of the plane, by its images of 1 and of i.
  using Columns = std::array<int, 2>;

  struct Phase {
    std::vector<Moved> next;
    int goes_on = 0;
    std::vector<int> reported;
    int plain_goes_on = 0;
    std::vector<int> plain_reported;

    // For each variable, its derivatives by each variable and then by the point, from stored values.
    std::vector<Columns> stored_jacobian;
    // The step is linear, and no sample wants to rebase after it, while the deltas and the point's are below
    // 2^these.
    int log2_delta_radius = 0;
    int log2_point_radius = 0;

    // The exact nodes that a row of the table holds. The variables come first, then the reports if it is
    // guarded, and then the series or the slopes.
    std::vector<int> row;
  };

  // The *careful* form is slower, and is for samples that the usual one left doubtful. With a series, a step
  // of one complex variable survives a multiple critical point. With slopes, a view survives lying along a
  // direction that the orbit of several variables contracts.
  Perturbation(std::shared_ptr<const graph::Recurrence> of, bool is_careful);

  static bool has_careful_form(const graph::Recurrence& recurrence);

  // The first slot of a row that holds the series, or the slopes.
  std::size_t careful_slot() const { return variables() + recurrence->reports.size(); }
  // For each variable: one slope, or two if the step has no complex derivative.
  std::size_t slope_columns() const { return recurrence->is_conformal ? 1 : 2; }
  bool is_guarded() const { return !recurrence->is_lines; }
  std::size_t row_slots() const;
  // The number of variables. They are the first slots of a row, and are read by the step that starts from it.
  std::size_t variables() const { return deltas.size(); }

  std::shared_ptr<const graph::Recurrence> recurrence;
  graph::Graph graph;
  std::vector<int> deltas;  // leaves, for each variable
  int point_delta = 0;      // a leaf
  int digits = 0;           // a leaf: the bits of the number type
  std::vector<int> series;  // leaves whose stored values are the series' coefficients, if it has any
  // Leaves for the derivatives of the variables by the point, which the reference carries in big numbers, if
  // it has any. Its samples never skip or rebase.
  std::vector<int> slopes;
  std::vector<int> first_deltas;
  std::vector<int> firsts;   // stored
  std::vector<int> anchors;  // stored
  std::vector<Phase> phases;
  std::vector<int> fixed;  // the exact nodes that are stored once, since they are the same at every step
};

}  // namespace mandelscope::passes
