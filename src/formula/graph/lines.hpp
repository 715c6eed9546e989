#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formula/graph/graph.hpp"

namespace mandelscope::graph {

// A rotation multiplies by these. They are floats, and deep places depend on exactly that rounding.
struct Rotor {
  float cosine = 1;
  float sine = 0;

  bool operator==(const Rotor&) const = default;
};
Rotor rotor_of(float degrees);

struct Operation {
  // Store keeps z, and Multiply multiplies z by what was kept. Rotate turns z anticlockwise.
  enum class Kind { Store, Multiply, Square, AbsX, AbsY, NegX, NegY, Rotate };

  Kind kind = Kind::Square;
  float degrees = 0;  // of Rotate
  Rotor rotor = rotor_of(degrees);

  bool operator==(const Operation&) const = default;
};

// The operations of one step. Adding c ends it, and is not listed.
using FormulaLine = std::vector<Operation>;

// The operations that raise z to a power from 2 up.
FormulaLine power_of(int degree);
int degree_of(const FormulaLine& line);

// A cycle of lines: step n, from 0, takes line n mod N. It is kept in a normal form, so that spellings of one
// formula compare equal.
class Lines {
 public:
  static constexpr int kMaxLines = 32;
  static constexpr int kMaxDegree = 64;       // of a line; the least is 2
  static constexpr int kMaxOperations = 256;  // in all lines

  // z^2 + c.
  Lines() = default;
  // Both throw an InputError that has the word "formula" and names the cause.
  explicit Lines(std::vector<FormulaLine> lines);
  // In Fraktaler 3's words, with | between lines: "absx absy sqr add | sqr add".
  static Lines parse(std::string_view text);

  const std::vector<FormulaLine>& lines() const;
  const FormulaLine& line_of_step(std::uint64_t step) const { return lines()[step % lines().size()]; }
  std::string text() const;

  // Whether it is z^2 + c, which has code of its own.
  bool is_quadratic() const { return lines_.empty(); }
  int max_degree() const;

  // An orbit has escaped when |z|^2 passes this before that step. It is 256^2, or less before a power so high
  // that a float would overflow.
  double escape_norm(std::uint64_t step) const;
  // The escape value of an orbit that has escaped after n steps is n + 1 + lead(n) - ln ln |z| /
  // mean_log_degree().
  double mean_log_degree() const;
  double lead(std::uint64_t steps) const;

  bool operator==(const Lines&) const = default;

 private:
  std::vector<FormulaLine> lines_;  // empty for z^2 + c
};

// One line in the same words, with its "add".
std::string text_of(const FormulaLine& line);

// A line without its "add", as nodes of z's graph.
graph::Value after_line(const FormulaLine& line, graph::Value z);

}  // namespace mandelscope::graph
