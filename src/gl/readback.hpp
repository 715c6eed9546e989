#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "gl/objects.hpp"

namespace mandelscope::gl {

// A storage buffer that shaders write and the host reads behind a fence. Where the driver allows, it
// stays mapped in host memory, so reading costs no further call.
class Readback {
 public:
  Readback(const Api& api, std::size_t bytes);

  GLuint id() const { return buffer_.id(); }
  void bind_storage(GLuint binding) const;

  // Call after the commands that write the buffer.
  void request();
  // Whether `wait` would return at once. False before the first request.
  bool ready() const { return fence_ && fence_->passed(); }
  // The first `count` elements, valid until the buffer is written again.
  template <typename Element>
  std::span<const Element> wait(std::size_t count) {
    return {static_cast<const Element*>(wait_for_bytes(count * sizeof(Element))), count};
  }

 private:
  const void* wait_for_bytes(std::size_t bytes);

  BufferHandle buffer_;
  const void* mapped_ = nullptr;
  std::vector<std::byte> copy_;  // where the buffer cannot stay mapped
  std::optional<Fence> fence_;
};

}  // namespace mandelscope::gl
