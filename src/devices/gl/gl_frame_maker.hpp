#pragma once

#include <memory>

#include "devices/gl/gl_painter.hpp"
#include "gl/context.hpp"
#include "render/film/frame_maker.hpp"

namespace mandelscope::devices {

// The host's frames, made on the GPU, so that only their finished bytes cross to the host. It takes only
// grids of the context's own back end, and no band that is lower than a frame.
std::unique_ptr<render::FrameMaker> make_gl_frame_maker(const gl::Context& context,
                                                        std::shared_ptr<GlPaintKit> kit, Size size);

}  // namespace mandelscope::devices
