#pragma once

#include <gmpxx.h>

#include "formula/graph/graph.hpp"

namespace mandelscope::passes {

// Writes nodes as exact real polynomials in a normal form, so that spellings of one expression compare equal.
// An unknown is a part of a node that is no polynomial, or the absolute value of a polynomial.
class Polynomials {
 public:
  using Monomial = std::map<int, int>;  // the power of each unknown
  using Polynomial = std::map<Monomial, mpq_class>;
  using Parts = std::array<Polynomial, 2>;

  Parts operator()(graph::Value node) { return parts_(node); }
  // Takes that node's parts for unknowns, whatever it is made of.
  void make_unknown(graph::Value node) { parts_.set(node, unknown_parts(node)); }

  // The degree in the unknowns that differ from sample to sample.
  int degree_of(const Polynomial& polynomial) const;

 private:
  struct Unknown {
    int degree = 0;
    std::optional<Polynomial> inside;  // of an absolute value
  };

  Parts parts_of(graph::Value node);
  Parts unknown_parts(graph::Value node);
  Polynomial unknown(Unknown meaning);
  Polynomial product(const Polynomial& a, const Polynomial& b) const;
  Polynomial absolute(const Polynomial& polynomial);

  std::vector<Unknown> unknowns_;
  std::map<Polynomial, Polynomial> absolutes_;
  graph::NodeMap<Parts> parts_{[this](graph::Value node) { return parts_of(node); }};
};

// The polynomial's value, if it is a constant whose decimal digits end.
std::optional<Decimal> decimal_of(const Polynomials::Polynomial& polynomial);

}  // namespace mandelscope::passes
