#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"

namespace mandelscope::output {

// A line of white text on a dark plate, in a frame's bottom left corner.
struct Caption {
  Region region;
  std::vector<std::uint32_t> words;  // as render/film/finish.h reads them
};

// The text is ASCII. All digits are equally wide, so that a running number holds still.
Caption caption_for(std::string_view text, Size frame);

}  // namespace mandelscope::output
