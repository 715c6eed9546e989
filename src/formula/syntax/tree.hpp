#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "formula/syntax/function.hpp"

namespace mandelscope::syntax {

// The variables that have a value before a formula gives them one. They come first among a tree's.
enum Predefined {
  kP1,
  kPixel = kP1 + kParameters,
  kZ,
  kLastSqr,
  kPi,
  kE,
  kRand,
  kMaxit,
  kIsmand,
  kWhitesq,
  kScrnpix,
  kScrnmax,
  kCenter,
  kMagxmag,
  kRotskew,
  // These three are known by their names only in the colouring.
  kPasses,
  kSmooth,
  kInside,
  kPredefinedCount,
};

struct Term {
  enum class Kind {
    // With no operand.
    Number,
    Variable,
    // With one.
    Assign,
    Call,
    CallVariable,  // of fn1 to fn4
    Seed,          // srand
    Negate,
    Modulus,
    // With two.
    Power,
    Multiply,
    Divide,
    Add,
    Subtract,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
  };

  Kind kind = Kind::Number;
  int index = 0;  // of a variable, a Function or a variable function
  DecimalComplex number;
};

// A tree in postfix order, so that walking a long one takes no recursion.
using Expression = std::vector<Term>;

// An expression, and for an `if` what its value chooses between. An `elseif` is an `if` inside an `else`.
struct Statement {
  Expression expression;
  std::vector<Statement> if_true;
  std::vector<Statement> if_false;
};
using Block = std::vector<Statement>;

// "start : loop : colouring". A block's value is that of the last expression that it evaluates.
struct Tree {
  std::string name;  // empty unless the text has the form NAME { ... }
  Block start;
  Block loop;                               // goes on while its value's real part is not zero
  Block colouring;                          // may be empty; its value's real part is the escape value
  std::optional<std::size_t> end_of_start;  // where in the text the colon after the start is

  std::vector<std::string> variables;  // in lower case
  std::bitset<kPredefinedCount> reads;
  std::bitset<kVariableFunctions> calls;
  // The variables that are read but never assigned. They are 0, and likely to be slips.
  std::vector<std::string> unassigned;
};

// Whether an orbit depends on the iteration limit.
inline bool reads_limit(const Tree& tree) {
  return tree.reads[kMaxit] || tree.reads[kInside];
}

// Whether it depends on the view, or on where in the picture its point is.
inline bool reads_picture(const Tree& tree) {
  return std::ranges::any_of(std::array{kRand, kWhitesq, kScrnpix, kScrnmax, kCenter, kMagxmag, kRotskew},
                             [&](Predefined variable) { return tree.reads[variable]; });
}

}  // namespace mandelscope::syntax
