#pragma once

#include "formula/graph/graph.hpp"
#include "formula/graph/lines.hpp"

namespace mandelscope::graph {

// A formula that comes to lines of operations, under a test of |z| that no orbit passes again once it has
// failed.
struct PowerMap {
  Lines lines;
  bool is_julia = false;
  // The constant of a Julia set, unless it has no end of digits, as 1/3 has not.
  std::optional<DecimalComplex> constant;
};

// What a formula does with one point: state variables, the steps that change them, a test, and how an orbit
// that has failed the test gets its escape value. Each number here is a node of the graph.
struct Recurrence {
  struct Variable {
    int leaf = 0;
    int first = 0;
    // Where the orbit starts that perturbed samples rebase to. In a Julia set that is not `first`, but the
    // formula's own starting value.
    int anchor = 0;
  };

  // Step n, from 0, takes phase n mod N.
  struct Phase {
    std::vector<int> next;  // for each variable
    int goes_on = 0;
    std::vector<int> reported;  // for each report
  };

  // The leaves for a value of the last step, and of the one before it. The ending reads nothing else of them.
  struct Report {
    int latest = 0;
    int earlier = 0;
  };

  struct Ending {
    int excess = 0;       // the escape value less the steps
    int is_interior = 0;  // a colouring part may say so
    int overshoot =
        0;          // how far past the test the orbit is. Its gradient is 1 / the distance to the set long
    int share = 0;  // by which the last point counts in a mean, once clamped to between 0 and 1
  };

  Graph graph;
  int point = graph.input(Stage::Point).id;
  int place = graph.input(Stage::Point).id;        // the pixel's column and row
  int steps = graph.input(Stage::Point, true).id;  // for the ending, as are the next two
  int next_phase = graph.input(Stage::Point, true).id;
  int rounding = graph.input(Stage::Point, true).id;  // the relative one of the number type

  std::vector<Variable> variables;
  std::size_t deciding_variables =
      0;  // the first that many decide the test, so if they repeat it never fails
  std::vector<Phase> phases;
  std::vector<Report> reports;  // the first is z, which looks take as the orbit
  Ending ending;

  // Found by formula/passes/analyse.
  std::optional<PowerMap> power_map;
  // Whether it is its power map in full: a phase for each line, the usual escape radius, and an escape value
  // that does not depend on that radius. Otherwise it has one phase, and keeps a test of its own.
  bool is_lines = false;
  bool is_conformal = true;  // whether a step has a complex derivative
  bool is_polynomial = true;
  bool suits_floats = true;        // whether its numbers are in their range, and no test needs more digits
  bool has_modest_factors = true;  // whether no constant factor can take a product out of the range of floats
  bool reads_point = false;
  bool loop_reads_point = false;
  bool reads_julia_constant = false;
  bool depends_on_limit = false;
  bool depends_on_picture = false;  // on the view, or on where in the picture a point is

  // Whether z^2 + c's own kernels and orbits draw it.
  bool is_quadratic() const {
    return is_lines && power_map->lines.is_quadratic() &&
           power_map->is_julia == power_map->constant.has_value();
  }
  // Whether it zooms without limit. The work of a perturbed step grows with the square of its variables.
  bool can_be_perturbed() const {
    constexpr std::size_t kMaxVariables = 16;
    return !depends_on_picture && deciding_variables > 0 && variables.size() <= kMaxVariables;
  }
  // Whether its first point counts as one of the orbit's.
  bool starts_on_orbit() const { return is_lines && power_map->is_julia; }
};

}  // namespace mandelscope::graph
