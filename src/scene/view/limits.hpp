#pragma once

#include <cstdint>

#include "numeric/decimal.hpp"

namespace mandelscope::scene {

inline constexpr int kMinZoomLog10 = -3;
inline constexpr int kMaxZoomLog10 = 1'000'000;
inline constexpr double kMaxCoordinate = 1e4;
inline constexpr std::uint64_t kMaxIterations = 1'000'000'000'000;
inline constexpr int kMaxPictureSide = 1'000'000;
inline constexpr int kMaxSamples = 1024;

// Each throws an InputError that says which limit is passed.
void check_zoom(const Decimal& zoom);
void check_coordinate(const Decimal& coordinate);

}  // namespace mandelscope::scene
