#pragma once

#include <span>
#include <vector>

#include "base/thread_pool.hpp"
#include "image/small_png.hpp"
#include "model/view.hpp"

namespace mandelscope {

// A picture in linear light, ready to be read between its pixels.
struct LightImage {
  using Light = float __attribute__((vector_size(16)));  // red, green, blue and a spare lane

  Size size;
  std::vector<Light> pixels;

  LightImage(const Bitmap& bitmap, ThreadPool& pool);
};

struct WarpedImage {
  const LightImage* image = nullptr;
  PositionMap map;  // from the result to the image
  float weight = 1;
};

// Reads each image through a Catmull-Rom filter in linear light; its edge pixels repeat outwards. The images
// are then mixed in sRGB, where a fade stays close to the way that colours move along a palette.
Bitmap resample(std::span<const WarpedImage> images, Size size, ThreadPool& pool);

}  // namespace mandelscope
