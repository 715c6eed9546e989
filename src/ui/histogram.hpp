#pragma once

#include "app/explorer.hpp"
#include "viewport/request.hpp"

namespace mandelscope {

// The picture's escape values, with the ends of the contrast range as handles. Dragging one locks the
// contrast, and a double click frees it.
void draw_histogram(Explorer& explorer, const ViewStatus& status, float height);

}  // namespace mandelscope
