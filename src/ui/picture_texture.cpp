#include "ui/picture_texture.hpp"

namespace mandelscope {

PictureTexture::PictureTexture(const gl::Api& api, Alpha alpha) : texture_(api) {
  bind(GL_LINEAR, GL_CLAMP_TO_EDGE);
  if (alpha == Alpha::Ignored) api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

void PictureTexture::upload(Size size, std::span<const Rgba8> pixels) {
  const gl::Api& api = texture_.api();
  api.BindTexture(GL_TEXTURE_2D, id());
  if (size != size_) {
    api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   pixels.data());
  } else if (!pixels.empty()) {
    api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels.data());
  }
  size_ = size;
}

void PictureTexture::bind(GLint filter, GLint wrap) const {
  const gl::Api& api = texture_.api();
  api.BindTexture(GL_TEXTURE_2D, id());
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

}  // namespace mandelscope
