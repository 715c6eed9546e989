#pragma once

#include "app/application.hpp"

namespace mandelscope {

// The whole of that formula's set, in the present look.
void show_formula(Application& app, const Formula& formula);

void unskew_view(Application& app);
void toggle_keeping_unskewed(Application& app);

// A place for each named formula, with a thumbnail that it draws on one core.
std::vector<Place> formula_places(Size thumbnail, const Progress& progress);

}  // namespace mandelscope
