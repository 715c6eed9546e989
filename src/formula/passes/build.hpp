#pragma once

#include "formula/graph/recurrence.hpp"
#include "formula/syntax/situation.hpp"
#include "formula/syntax/tree.hpp"

// The ways from what people write to a recurrence. formula/passes/analyse.hpp then finds its properties.
namespace mandelscope::passes {

// A typed formula, to the letter.
graph::Recurrence recurrence_of(const syntax::Tree& tree, const syntax::Situation& situation);

graph::Recurrence recurrence_of(const graph::Lines& lines, const std::optional<DecimalComplex>& julia);

// Replaces the recurrence by its power map in full. `added` is the point, or a Julia set's constant.
void make_lines(graph::Recurrence& recurrence, int added);

}  // namespace mandelscope::passes
