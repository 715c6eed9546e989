#pragma once

#include <span>

#include "base/geometry.hpp"
#include "base/pixel.hpp"
#include "gl/objects.hpp"

namespace mandelscope::ui {

// An RGBA texture whose first row is the picture's top.
class PictureTexture {
 public:
  enum class Alpha { Kept, Ignored };

  PictureTexture(const gl::Api& api, Alpha alpha);

  // At a new size, the content is undefined.
  void resize(Size size);
  void upload(Size size, std::span<const Rgba8> pixels);
  // For large pictures, in a third of the time on NVIDIA's driver. The buffer grows as needed.
  void upload_through(const gl::BufferHandle& staging, Size size, std::span<const Rgba8> pixels);

  GLuint id() const { return texture_.id(); }
  Size size() const { return size_; }

 private:
  void fill_from(const Rgba8* pixels);

  gl::Texture texture_;
  Size size_;
};

void bind_texture(const gl::Api& api, GLuint texture, GLint filter, GLint wrap);

}  // namespace mandelscope::ui
