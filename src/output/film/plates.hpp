#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scene/tour.hpp"
#include "typeset/typesetter.hpp"

namespace mandelscope::output {

// White text on a dark plate, and its place in a frame.
struct TextPlate {
  Region region;
  std::vector<std::uint32_t> words;  // as render/film/finish.h reads them
};

// The zoom's plate, in the bottom left corner.
TextPlate zoom_plate(typeset::Typesetter& typesetter, const Decimal& zoom, Size frame);
// Centred near the bottom, and above the zoom's plate if there is one.
TextPlate caption_plate(typeset::Typesetter& typesetter, std::string_view caption, Size frame,
                        bool shows_zoom = false);

// A warning for each caption that has characters which no font here has.
std::vector<std::string> caption_warnings(typeset::Typesetter& typesetter, const scene::Tour& tour);

}  // namespace mandelscope::output
