#include "viewport/preview_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mandelscope::viewport {

// A GPU takes as long for a few thousand samples as for one, so smaller previews would only be blurrier.
PreviewScale::PreviewScale(bool is_gpu) : max_divisor_(is_gpu ? 6 : 32) {}

void PreviewScale::learn(int divisor, double seconds) {
  constexpr std::array kDivisors{1, 2, 3, 4, 6, 8, 12, 16, 24, 32};
  // Without some slack, the sharpness would flicker between two steps.
  constexpr double kSlack = 1.2;
  const double ideal = divisor * std::sqrt(seconds / kBudgetSeconds);
  if (ideal > divisor_ && ideal < divisor_ * kSlack) return;
  const auto* fitting = std::ranges::find_if(kDivisors, [&](int each) { return each >= ideal; });
  divisor_ = fitting == kDivisors.end() ? max_divisor_ : std::min(*fitting, max_divisor_);
}

Size reduced(Size size, int divisor) {
  const int height = divide_rounding_up(size.height, divisor);
  return {divide_rounding_up(size.width * height, size.height), height};
}

}  // namespace mandelscope::viewport
