#pragma once

#include <span>

#include "base/geometry.hpp"
#include "base/pixel.hpp"
#include "gl/objects.hpp"

namespace mandelscope {

// An RGBA texture whose first row is the picture's top.
class PictureTexture {
 public:
  enum class Alpha { Kept, Ignored };

  PictureTexture(const gl::Api& api, Alpha alpha);

  // With no pixels, the content is undefined.
  void upload(Size size, std::span<const Rgba8> pixels);
  void bind(GLint filter, GLint wrap) const;

  GLuint id() const { return texture_.id(); }
  Size size() const { return size_; }

 private:
  gl::Texture texture_;
  Size size_;
};

}  // namespace mandelscope
