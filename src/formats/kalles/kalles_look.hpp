#pragma once

#include <string>
#include <vector>

#include "formats/text/field.hpp"
#include "scene/scene.hpp"

// The keys of a Kalles Fraktaler file that say how it colours.
namespace mandelscope::formats {

// Whether a key is there, and neither 0 nor false.
bool is_on(const Fields& fields, std::string_view key);

// The colours of a list such as Colors, which has them in the order blue, green, red.
std::vector<Rgba8> kalles_colours(const Field& field);

// The look of a file that has Colors.
scene::Look kalles_look(const Fields& fields, const catalogue::Fractal& fractal,
                        std::vector<std::string>& notes);

std::string kalles_look_text(const scene::Scene& scene);
// What that text cannot say, a sentence each.
std::vector<std::string> kalles_look_losses(const scene::Look& look);

}  // namespace mandelscope::formats
