#pragma once

#include "app/messages.hpp"
#include "app/storage/places.hpp"
#include "app/view/explorer.hpp"
#include "base/progress.hpp"

namespace mandelscope::app {

// The present look, unless it merely came with the formula or with a place of the gallery.
std::optional<scene::Look> chosen_look(const Explorer& explorer);
// Shows that formula's whole set. A chosen look stays, unless the formula's text names another.
void show_formula(Explorer& explorer, const catalogue::Fractal& fractal);
// As Explorer::toggle_julia, or else says that the formula has no Julia sets.
void toggle_julia(Explorer& explorer, Messages& messages, glm::dvec2 position);

// A small picture of the scene, or else of the whole set that `show_formula` would show. It is drawn on one
// core, and is nothing if that takes more than a moment.
std::optional<formats::Bitmap> formula_preview(const scene::Scene& scene, bool keeps_view, Size size,
                                               const Progress& progress);

// A place for each named formula and then each classic, with a thumbnail that it draws on one core.
std::vector<Place> formula_places(Size thumbnail, const Progress& progress);

}  // namespace mandelscope::app
