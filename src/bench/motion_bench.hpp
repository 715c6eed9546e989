#pragma once

#include <string>

#include "base/progress.hpp"
#include "devices/engine.hpp"

namespace mandelscope::bench {

// Times are in seconds.
struct MotionResult {
  std::string device;   // that iterates
  std::string display;  // that draws the frames
  int frames = 0;
  int frames_with_holes = 0;
  // From taking a frame's input until the display has finished drawing it.
  double median_frame = 0;
  double p99_frame = 0;
  double longest_frame = 0;
  // From the last input of a dive or a pan until every pixel of its view is on screen, without the stops that
  // had to wait for an orbit.
  int stops = 0;
  int stops_that_needed_an_orbit = 0;
  double median_sharp = 0;
  double longest_sharp = 0;
  // From Stop until the worker rests.
  double longest_cancel = 0;
  double autopilot_cores = 0;
  // The most CPU time that a frame with input cost the window's thread, at the deepest zoom.
  double deepest_input = 0;
};

// Flies through the window's own pipeline at its frame rate, in the real window or off screen. At five
// depths, from the whole set to the scene's, it dives 10 octaves with the wheel, drags half a screen, zooms
// out and cancels a render. Throws DeviceFailure if there is no OpenGL 3.3.
MotionResult bench_motion(const scene::Scene& scene, Size size, const devices::EngineOptions& engine,
                          bool in_window, const Progress& progress);

}  // namespace mandelscope::bench
