#pragma once

namespace mandelscope::scene {

// Stands in for a number of samples per pixel, and asks for scattered ones, as many as each part of the
// picture needs.
inline constexpr int kAutomaticSamples = 0;
inline constexpr int kLeastAutomaticSamples = 4;
inline constexpr int kMostAutomaticSamples = 16;

}  // namespace mandelscope::scene
