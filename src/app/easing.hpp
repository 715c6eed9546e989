#pragma once

#include "model/view.hpp"

namespace mandelscope {

// The share of the remaining way to cover in that time, so as to leave 1/e of it after `time_constant`.
double approach_share(double seconds, double time_constant);

// `from` at 0 and `to` at 1. The zoom changes evenly in octaves, about the one point that is at the same
// place in both pictures, so an eased wheel zoom holds still under the cursor.
View between(const View& from, const View& to, Size size, double share);

// How far the corners of the picture move from one view to the other, in pixels.
double pixels_apart(const View& from, const View& to, Size size);

}  // namespace mandelscope
