#pragma once

#include <memory>

#include "formula/catalogue/typed_formula.hpp"
#include "formula/graph/lines.hpp"
#include "formula/syntax/situation.hpp"

namespace mandelscope::graph {
struct Recurrence;
}  // namespace mandelscope::graph

namespace mandelscope::catalogue {

// A formula, however it was written: by name or as lines of operations, or as typed text with its arguments.
// Copies share all of it.
class Formula {
 public:
  // z^2 + c.
  Formula() = default;
  Formula(graph::Lines lines);
  Formula(TypedFormula typed);

  // How it was written. One of the two is null.
  const graph::Lines* lines() const;
  const TypedFormula* typed() const;

  // The same, ending every orbit at its own test even if it is a power map. Those otherwise go on to the
  // usual escape radius, which gives the same smooth values however they were written.
  Formula with_own_test() const;

  // What it does with a point. The situation's arguments are ignored. Any thread may ask, and the last few
  // answers are kept.
  std::shared_ptr<const graph::Recurrence> recurrence(syntax::Situation situation) const;

  // Whether the two are equal but for a typed formula's arguments.
  bool has_text_of(const Formula& other) const;
  bool operator==(const Formula& other) const;

 private:
  struct Definition;

  Definition& definition() const;

  // Null for z^2 + c, so that a default scene owns no memory: when an initialiser of an aggregate throws, g++
  // 12 destroys the members of the aggregates nested before it twice.
  std::shared_ptr<Definition> definition_;
};

}  // namespace mandelscope::catalogue
