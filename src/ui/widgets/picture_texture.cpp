#include "ui/widgets/picture_texture.hpp"

#include <cstring>
#include <utility>

namespace mandelscope::ui {

PictureTexture::PictureTexture(const gl::Api& api, Alpha alpha) : texture_(api) {
  bind_texture(api, id(), GL_LINEAR, GL_CLAMP_TO_EDGE);
  if (alpha == Alpha::Ignored) api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

void PictureTexture::resize(Size size) {
  const gl::Api& api = texture_.api();
  api.BindTexture(GL_TEXTURE_2D, id());
  if (std::exchange(size_, size) == size) return;
  api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

void PictureTexture::upload(Size size, std::span<const Rgba8> pixels) {
  resize(size);
  fill_from(pixels.data());
}

void PictureTexture::upload_through(const gl::BufferHandle& staging, Size size,
                                    std::span<const Rgba8> pixels) {
  const gl::Api& api = texture_.api();
  const auto bytes = static_cast<GLsizeiptr>(pixels.size_bytes());
  resize(size);
  api.BindBuffer(GL_PIXEL_UNPACK_BUFFER, staging.id());
  GLint64 capacity = 0;
  api.GetBufferParameteri64v(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_SIZE, &capacity);
  if (capacity < bytes) api.BufferData(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
  void* mapped =
      api.MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (mapped != nullptr) std::memcpy(mapped, pixels.data(), pixels.size_bytes());
  const bool is_staged = mapped != nullptr && api.UnmapBuffer(GL_PIXEL_UNPACK_BUFFER) == GL_TRUE;
  if (is_staged) fill_from(nullptr);
  api.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  if (!is_staged) fill_from(pixels.data());
}

// With an unpack buffer bound, `pixels` is an offset into that.
void PictureTexture::fill_from(const Rgba8* pixels) {
  texture_.api().TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE,
                               pixels);
}

void bind_texture(const gl::Api& api, GLuint texture, GLint filter, GLint wrap) {
  api.BindTexture(GL_TEXTURE_2D, texture);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

}  // namespace mandelscope::ui
