#pragma once

#include <memory>
#include <span>

#include "base/geometry.hpp"
#include "base/pixel.hpp"
#include "base/thread_pool.hpp"
#include "colour/paint/shading.hpp"
#include "scene/sample.hpp"

namespace mandelscope::colour {

struct Float4;

// Colours grids of samples on the CPU and averages them in linear light. Every span has one element for each
// pixel, row by row from the top.
class HostPainter {
 public:
  HostPainter(Size size, ThreadPool& pool);
  ~HostPainter();

  void clear();
  // In the first grid, an unfinished sample is interpolated from the finest lattice (stride 2 to 16) that is
  // finished around it. In later ones it adds nothing.
  // A layer whose channel is not among the planes is left out.
  void add(std::span<const scene::Sample> samples, const Shading& shading,
           const scene::ChannelPlanes& planes = {});
  // Takes ready colours, as colour/totals.h has them, and only finishes them.
  void add_light(std::span<const Float4> light, const Shading& shading);

  // After the last grid of a whole picture.
  void add_glow(const scene::Finishing& finishing);

  // Dithered sRGB. Alpha is the stride that the pixel's colour came from, or 0 if there was none.
  // (x, y) is the painter's place in the whole picture, which anchors the dither.
  void read(std::span<Rgba8> pixels, int x, int y);
  void read_linear(std::span<LinearRgb> pixels);
  // The sums of light, laid out as in colour/totals.h. Valid once a grid has been added.
  const Float4* totals() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mandelscope::colour
