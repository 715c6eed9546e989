#pragma once

#include <memory>
#include <span>

#include "base/geometry.hpp"
#include "base/pixel.hpp"
#include "gl/program.hpp"
#include "gl/readback.hpp"
#include "gl/shared_texture.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {

// The programs and tables that all painters of one context share.
struct GlPaintKit;
std::shared_ptr<GlPaintKit> make_paint_kit(const gl::Api& api);

// HostPainter's work on the GPU, with the same colours. It takes 16 bytes of device memory for each pixel,
// and changes the current program, storage bindings 0 to 4 and uniform binding 0.
class GlPainter {
 public:
  GlPainter(std::shared_ptr<GlPaintKit> kit, Size size);

  void clear() { empty_ = true; }
  // `samples` holds a PackedSample for each pixel, row by row from the top, and `planes` the channels.
  void add(const gl::Buffer& samples, const colour::Shading& shading, const gl::Buffer* planes = nullptr,
           scene::ChannelSet channels = {});
  // `light` holds a vec4 for each pixel: see Canvas::add_light.
  void add_light(const gl::Buffer& light, const colour::Shading& shading);

  // After the last grid of a whole picture.
  void add_glow(const scene::Finishing& finishing) { write_glowing(finishing, totals_); }

  void read(std::span<Rgba8> pixels, int x, int y);
  void read_linear(std::span<LinearRgb> pixels);
  // The sums of light, laid out as in colour/totals.h. Valid once a grid has been added.
  const gl::Buffer& totals() const { return totals_; }
  // The picture as a texture, with the finishing's glow. A glow takes a second copy of the totals.
  render::CanvasTexture to_texture(gl::TexturePool& textures, const scene::Finishing& finishing = {});

 private:
  void take_style(const colour::Shading& shading, scene::ChannelSet channels);
  void paint(const gl::Program& program);
  void write_glowing(const scene::Finishing& finishing, const gl::Buffer& results);
  void encode(const gl::Program& program, const gl::Buffer& totals, gl::Readback& output, int x, int y);

  std::shared_ptr<GlPaintKit> kit_;
  Size size_;
  gl::Buffer totals_;
  std::optional<gl::Buffer> glowing_totals_;
  std::optional<gl::Readback> encoded_;  // a copy inside the driver would hold up the window's context
  std::optional<gl::Readback> block_strides_;
  bool empty_ = true;
};

}  // namespace mandelscope::devices
