#pragma once

#include <vector>

#include "colour/paint/host_painter.hpp"

namespace mandelscope::output {

// Tells whether a cross-fade between two shadings can pass for one that lies between them. It paints a row of
// made-up samples, so it needs no picture, and holds for any look.
class ColourProbe {
 public:
  explicit ColourProbe(ThreadPool& pool);

  // `share` is that of `last`.
  bool fade_passes_for(const colour::Shading& wanted, const colour::Shading& first,
                       const colour::Shading& last, double share, scene::ChannelSet channels);

 private:
  void make_samples(const scene::Contrast& contrast, scene::ChannelSet channels);
  std::vector<LinearRgb> colours_in(const colour::Shading& shading, scene::ChannelSet channels);

  colour::HostPainter painter_;
  std::vector<scene::Sample> samples_;
  std::vector<float> planes_;
};

}  // namespace mandelscope::output
