#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/fractint/fractint_types.hpp"
#include "scene/look/look.hpp"

// Fractint turns each orbit into a whole number, by its inside and outside modes. That is the shade.
namespace mandelscope::formats {

// What the look has to know of the shade, and the modes that are left to it.
struct FractintShade {
  bool is_smooth = true;       // then its whole part is the count of passes
  std::optional<int> outside;  // the one index of all escaped points
  // The index of the interior; none where it is coloured as if it had escaped at the limit.
  std::optional<int> inside;
  std::optional<scene::ColourSource> inside_source;  // a channel that colours it, at any depth
};

// Gives the recipe its colouring part, and what that has to watch along the orbit.
FractintShade add_fractint_modes(const Fields& commands, FractintOrbit& orbit);

// Whether `outside` names anything but the count or a colour.
bool has_outside_mode(const Fields& commands);

// A sentence for each command that changes Fractint's picture and not ours.
std::vector<std::string> fractint_losses(const Fields& commands, const FractintOrbit& orbit);

}  // namespace mandelscope::formats
