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

struct Layer {
  const LightImage* image = nullptr;
  PositionMap map;  // from the result to the image
  float weight = 1;
};

// The weighted sum of the layers, each read through a Catmull-Rom filter. Their edge pixels repeat outwards.
Bitmap resample(std::span<const Layer> layers, Size size, ThreadPool& pool);

}  // namespace mandelscope
