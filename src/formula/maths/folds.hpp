#pragma once

#include <vector>

#include "formula/maths/algebra.hpp"

// For finding where a step with no complex derivative should start.
namespace mandelscope::maths {

// The function with a complex derivative that it equals while z and all that it folds are real and positive.
Expr unfolded(const Expr& a);
// What it takes the modulus of, or of a part of.
std::vector<Expr> folded_in(const Expr& a);

// What a step does to the plane around a point. A later one makes a better start.
enum class Shape {
  Regular,
  Singular,  // it flattens one direction
  Creased,   // the point is on a fold
  Flat,      // it flattens all directions, as z^2 does at 0
};

// The step's shape at the z of those values.
Shape shape_at(const Expr& step, Values values);

}  // namespace mandelscope::maths
