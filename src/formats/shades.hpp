#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/recipe.hpp"
#include "scene/look/look.hpp"

// Other programs turn an orbit into a number that picks a colour, which is called its *shade* here. A
// recipe's colouring part computes it, and a look made for it gives the colour.
namespace mandelscope::formats {

// Statements of a typed formula that set `shade`.
struct ShadeRules {
  std::string common;  // comes before either of the others
  std::string outside;
  std::string inside;  // empty for the look's interior colour
  // When an orbit that fails its test in the very last pass counts as inside, as a comparison with `maxit`.
  std::string_view is_too_late;
};

// A formula that reads the limit cannot have it raised automatically. So `is_too_late` is heeded only if the
// formula reads it anyway, or if the limit is so low that its last band shows.
void set_colouring(Recipe& recipe, const ShadeRules& rules, std::uint64_t limit);

// Where the shade is just the count, it is `smooth` instead, which suits any other look too. This takes its
// whole part again, less the passes that come before the program begins to count.
void count_passes(scene::Layer& layer, int uncounted = 0);

// A statement that brings the shade between 0 and the period, since a negative one would mean the interior.
std::string wrapped_shade(double period);

// Statements that pack `red`, `green` and `blue`, from 0 to 255, into a shade of seven bits for each. It lies
// above every shade that picks from a palette.
std::string true_colour_shade();
// The layers that unpack it, beneath the look's one layer. The ground stays the interior's colour.
void add_true_colour(scene::Look& look);

}  // namespace mandelscope::formats
