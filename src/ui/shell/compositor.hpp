#pragma once

#include <list>
#include <optional>

#include "formats/images/small_png.hpp"
#include "gl/program.hpp"
#include "ui/shell/placement.hpp"
#include "ui/widgets/picture_texture.hpp"
#include "viewport/picture_stack.hpp"

namespace mandelscope::ui {

// Draws compositions with OpenGL 3.3. A picture that is no texture yet is uploaded once, when it is first
// shown.
class Compositor {
 public:
  explicit Compositor(const gl::Api& api);

  // The least time from frame to frame. A software driver draws on the cores that iterate, so it gets fewer.
  double frame_seconds(double screen_seconds) const;

  // Fills the framebuffer that is bound.
  void draw(const viewport::Composition& composition, Size size, const Placement& placement = {});
  // Replaces what lies right of a position of the picture.
  void draw_right_of(double x, const viewport::Composition& composition, Size size,
                     const Placement& placement = {});
  // Mixes another composition into what was drawn.
  void draw_over(const viewport::Composition& composition, double opacity, Size size,
                 const Placement& placement);

 private:
  struct Upload {
    std::weak_ptr<const viewport::Picture> picture;
    PictureTexture texture;
  };

  const PictureTexture& texture_of(const std::shared_ptr<const viewport::Picture>& picture);
  // Which of a part's regions.
  enum class Cells { Filled, Edges };
  void use_program(const scene::PictureMap& from_screen, Cells cells);
  void draw_regions(const viewport::Composition::Part& part, Cells cells, Size size,
                    const Placement& placement, GLint wrap);

  const gl::Api& api_;
  gl::Program fill_;
  gl::Program edge_;
  std::optional<gl::Program> warped_;  // built on first use
  gl::VertexArray vertex_array_;
  gl::BufferHandle corners_;
  gl::BufferHandle staging_;
  std::list<Upload> uploads_;
};

// A framebuffer that is bound for as long as it lives.
class OffscreenTarget {
 public:
  OffscreenTarget(const gl::Api& api, Size size);

  // Waits for what was drawn.
  formats::Bitmap read() const;

 private:
  PictureTexture texture_;
  gl::Framebuffer framebuffer_;
};

}  // namespace mandelscope::ui
