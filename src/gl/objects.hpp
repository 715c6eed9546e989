#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "gl/api.hpp"

namespace mandelscope::gl {

// Owns one name of a kind of object that is made by glGen* and freed by glDelete*.
template <auto Generate, auto Delete>
class Handle {
 public:
  explicit Handle(const Api& api) : api_(&api) { (api.*Generate)(1, &id_); }
  Handle(Handle&& other) noexcept : api_(other.api_), id_(std::exchange(other.id_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(api_, other.api_);
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) (api_->*Delete)(1, &id_);
  }

  GLuint id() const { return id_; }
  const Api& api() const { return *api_; }

 private:
  const Api* api_;
  GLuint id_ = 0;
};

using Texture = Handle<&Api::GenTextures, &Api::DeleteTextures>;
using Framebuffer = Handle<&Api::GenFramebuffers, &Api::DeleteFramebuffers>;
using VertexArray = Handle<&Api::GenVertexArrays, &Api::DeleteVertexArrays>;
using BufferHandle = Handle<&Api::GenBuffers, &Api::DeleteBuffers>;

// Device memory of a fixed size. Offsets are in bytes. Each transfer sees what earlier shaders wrote.
class Buffer : public BufferHandle {
 public:
  // Without `data` the content is undefined. Throws DeviceFailure if the device has no room.
  Buffer(const Api& api, std::size_t bytes, const void* data = nullptr);

  std::size_t bytes() const { return bytes_; }
  void bind_storage(GLuint binding) const;
  void bind_uniform(GLuint binding) const;
  // Binds it as a buffer texture of four unsigned words to a texel.
  void bind_texels(GLuint unit);

  void write(const void* data, std::size_t bytes, std::size_t offset = 0);
  // Waits for the device.
  void read(void* data, std::size_t bytes, std::size_t offset = 0) const;
  void fill_with_zeros();

 private:
  void bind_for_transfer() const;

  std::size_t bytes_;
  std::optional<Texture> texels_;
};

// Copies between two buffers on the device. Offsets are in bytes. It sees what earlier shaders wrote.
void copy_buffer(const Buffer& from, std::size_t from_offset, GLuint to, std::size_t to_offset,
                 std::size_t bytes);

// Marks the commands issued so far, and sends them to the device.
class Fence {
 public:
  explicit Fence(const Api& api);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  // All throw DeviceFailure if the context is lost.
  bool passed() const { return passes_within(0); }
  void wait() const;
  // Tens of microseconds later than `wait`, in which drivers keep a core busy.
  void sleep_until_passed() const;

 private:
  bool passes_within(GLuint64 nanoseconds) const;

  const Api* api_;
  GLsync sync_;
};

}  // namespace mandelscope::gl
