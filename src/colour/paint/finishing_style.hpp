#pragma once

#include "colour/paint/style.hpp"

namespace mandelscope::colour {

// The finishing's numbers for a picture with that many samples across and down.
FinishingStyle finishing_style(const scene::Finishing& finishing, double width, double height);

}  // namespace mandelscope::colour
