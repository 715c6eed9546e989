#pragma once

#include <string>
#include <vector>

#include "formats/fractint/fractint_types.hpp"
#include "scene/look/look.hpp"

// Fractint turns each orbit into a whole number, by its inside and outside modes, and that into the index of
// a colour.
namespace mandelscope::formats {

// Makes the recipe's value that number, where it is not just the count. Gives a note for each mode that is
// lost.
std::vector<std::string> add_fractint_modes(const Fields& commands, FractintOrbit& orbit);

scene::Look fractint_look(const Fields& commands, const FractintOrbit& orbit,
                          const std::vector<Rgba8>& colours);

}  // namespace mandelscope::formats
