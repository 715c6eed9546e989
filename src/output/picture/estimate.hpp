#pragma once

#include "output/picture/picture.hpp"

namespace mandelscope::output {

struct PictureEstimate {
  double seconds = 0;
  double bytes = 0;
};

// Exports ever larger trials of the job to a scratch folder, until one takes a fair part of a second, and
// extrapolates from the last two. Of the job's path only the extension counts.
PictureEstimate estimate_picture(devices::Engine& engine, PictureJob job, const Progress& progress);

}  // namespace mandelscope::output
