#pragma once

#include <cstdint>

namespace mandelscope {

inline constexpr int kMinZoomLog10 = -3;
inline constexpr int kMaxZoomLog10 = 1'000'000;
inline constexpr double kMaxCoordinate = 1e4;
inline constexpr std::uint64_t kMaxIterations = 1'000'000'000'000;
inline constexpr int kMaxPictureSide = 1'000'000;
inline constexpr int kMaxSamples = 1024;

}  // namespace mandelscope
