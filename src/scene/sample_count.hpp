#pragma once

namespace mandelscope::scene {

// In place of a number of samples per pixel: scattered ones, as many as each part of the picture needs.
inline constexpr int kAutomaticSamples = 0;
inline constexpr int kLeastAutomaticSamples = 4;
inline constexpr int kMostAutomaticSamples = 16;

}  // namespace mandelscope::scene
