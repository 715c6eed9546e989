#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "explain/marks.hpp"

// Text in the window's font, without a window. Heights and widths are in pixels.
namespace mandelscope::explain {

double width_of(std::string_view words, double height);

// Breaks at spaces.
std::vector<std::string> wrapped(std::string_view words, double height, double width);

// Calls `ink` for each pixel of the region that a letter covers, with the share that it covers.
void rasterise(const Text& text, Region region, const std::function<void(int x, int y, double cover)>& ink);

}  // namespace mandelscope::explain
