#pragma once

#include "formula/graph/recurrence.hpp"
#include "formula/syntax/situation.hpp"
#include "formula/syntax/tree.hpp"

// The ways from what people write to a recurrence. formula/passes/analyse.hpp then finds its properties.
namespace mandelscope::passes {

// The recurrence of a typed formula, exactly as it is written.
graph::Recurrence recurrence_of(const syntax::Tree& tree, const syntax::Situation& situation);

// The real value of a tree's loop, in the graph of `holder`. Its first variables are given, and the rest are
// 0.
graph::Value value_of_loop(const syntax::Tree& tree, std::vector<graph::Value> variables,
                           graph::Recurrence& holder);

graph::Recurrence recurrence_of(const graph::Lines& lines, const std::optional<DecimalComplex>& julia);

// Replaces the recurrence by its power map in full. `added` is the point, or a Julia set's constant.
void make_lines(graph::Recurrence& recurrence, int added);

}  // namespace mandelscope::passes
