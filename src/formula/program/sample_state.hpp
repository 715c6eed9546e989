#pragma once

#include "formula/passes/differentiate.hpp"
#include "formula/program/assembler.hpp"

namespace mandelscope::program {

// What a sample keeps from step to step, in plain and perturbed programs alike: its variables, their changes
// from one pixel to the next, and the values that its ending reads. It writes the routines that need nothing
// else.
class SampleState {
 public:
  using Values = std::vector<graph::Value>;

  // `variables` are the leaves that hold the variables or their deltas, and `point` is the point's. With
  // `has_estimate` it keeps one direction's changes even if no gradient is wanted.
  SampleState(const graph::Recurrence& recurrence, Values variables, graph::Value point, bool has_exponents,
              bool has_estimate, Program& program, routine::Builder& builder);

  // A new leaf, with words of its own in the state.
  graph::Value add(bool is_real = false);
  void bind(graph::Value leaf, Location location) { locations_[leaf.id] = location; }
  Location location_of(graph::Value leaf) const { return locations_.at(leaf.id); }
  const std::vector<Values>& changes() const { return changes_; }
  // The point's change in each of those directions.
  const Values& directions() const { return directions_; }
  // The leaf with a report's latest value, unless the report is a variable or is not needed.
  std::optional<graph::Value> latest(std::size_t report) const;

  std::unique_ptr<Assembler> assembler(bool is_wide, Assembler::LeafSource leaf_for = nullptr);

  // How those nodes change, when the variables change by `of_variables` and the point by `of_point`.
  Values changes_of(const Values& nodes, const Values& of_variables, graph::Value of_point) const;

  // Each of these puts the whole state, except what was added with `add`. `changing` is the form of `next`
  // whose derivatives are taken, which may be a more accurate one.
  void put_start(Assembler& out, const Values& first) const;
  void put_step(Assembler& out, const Values& next, const Values& changing, const Values& reported) const;
  // Puts the reported values, which are the state that does not move with the variables.
  void put_reports(Assembler& out, const Values& reported) const;
  void put_unchanged(Assembler& out) const;

  // Adds the end, and the routines that watch for a cycle.
  void finish(bool ends_wide, double repeat_share);

 private:
  struct Report {
    std::size_t index;
    graph::Value latest;
    std::optional<graph::Value> earlier;
    bool is_variable = false;
    Values changes;  // to the right and down, if the gradient needs them
  };

  void add_location(graph::Value leaf, bool is_real);
  void add_reports();
  // The variables' changes to the right, for 0, or down.
  Values changes_along(std::size_t axis) const;
  void add_end(bool is_wide);
  void add_watch(double repeat_share);

  const graph::Recurrence& recurrence_;
  graph::Graph& graph_;
  Values variables_;
  graph::Value point_;
  bool has_exponents_;
  Program& program_;
  routine::Builder& builder_;
  std::map<int, Location> locations_;
  Values axes_;
  graph::Value turn_;  // the second axis over the first
  Values directions_;
  std::vector<Values> changes_;
  std::vector<Report> reports_;
};

}  // namespace mandelscope::program
