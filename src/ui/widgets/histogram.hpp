#pragma once

#include "app/view/explorer.hpp"
#include "viewport/request.hpp"

namespace mandelscope::ui {

// The picture's escape values, with the ends of the contrast range as handles. Dragging one locks the
// contrast, and a double click frees it.
void draw_histogram(app::Explorer& explorer, const viewport::ViewStatus& status, float height);

}  // namespace mandelscope::ui
