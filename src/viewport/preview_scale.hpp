#pragma once

#include "base/geometry.hpp"

namespace mandelscope::viewport {

// Chooses how small a preview must be for the device to finish it between a few frames.
class PreviewScale {
 public:
  static constexpr double kBudgetSeconds = 0.035;

  explicit PreviewScale(bool is_gpu);

  // 1 where the whole picture comes quickly enough.
  int divisor() const { return divisor_; }
  // A picture with sides divided by `divisor` took that long.
  void learn(int divisor, double seconds);

 private:
  int max_divisor_;
  int divisor_ = 4;
};

// A preview's size. At least as wide as `size` in proportion, so that the same view covers the screen.
Size reduced(Size size, int divisor);

}  // namespace mandelscope::viewport
