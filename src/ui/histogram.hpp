#pragma once

#include "app/application.hpp"

namespace mandelscope {

// The picture's escape values, with the ends of the contrast range as handles. Dragging one locks the
// contrast, and a double click frees it.
void draw_histogram(Application& app, float height);

}  // namespace mandelscope
