#pragma once

#include <span>
#include <vector>

#include "image/picture_writer.hpp"
#include "model/sample.hpp"

namespace mandelscope {

// OpenEXR's raw channels for a finished grid. The distance estimate comes from the slope of the escape value.
std::vector<RawPixel> raw_channels(std::span<const Sample> samples, Size size, ThreadPool& pool);

}  // namespace mandelscope
