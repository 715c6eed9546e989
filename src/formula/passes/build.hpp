#pragma once

#include "formula/graph/recurrence.hpp"
#include "language/situation.hpp"
#include "language/tree.hpp"

// The ways from what people write to a recurrence. formula/passes/analyse.hpp then finds its properties.
namespace mandelscope::passes {

// A typed formula, to the letter.
graph::Recurrence recurrence_of(const language::Tree& tree, const language::Situation& situation);

graph::Recurrence recurrence_of(const Lines& lines, const std::optional<DecimalComplex>& julia);

// Replaces the recurrence by its power map in full. `added` is the point, or a Julia set's constant.
void make_lines(graph::Recurrence& recurrence, int added);

}  // namespace mandelscope::passes
