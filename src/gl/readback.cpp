#include "gl/readback.hpp"

namespace mandelscope::gl {

Readback::Readback(const Api& api, std::size_t bytes) : buffer_(api) {
  const auto size = static_cast<GLsizeiptr>(bytes);
  api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  if (api.ARB_buffer_storage != 0) {
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    api.BufferStorage(GL_COPY_WRITE_BUFFER, size, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
    mapped_ = api.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, kAccess);
  } else {
    api.BufferData(GL_COPY_WRITE_BUFFER, size, nullptr, GL_STREAM_READ);
  }
  check(api, "making a buffer for results");
}

void Readback::bind_storage(GLuint binding) const {
  buffer_.api().BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer_.id());
}

void Readback::request() {
  buffer_.api().MemoryBarrier(mapped_ != nullptr ? GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT
                                                 : GL_BUFFER_UPDATE_BARRIER_BIT);
  fence_.emplace(buffer_.api());
}

const void* Readback::wait_for_bytes(std::size_t bytes) {
  if (!fence_) request();
  fence_->wait();
  if (mapped_ != nullptr) return mapped_;
  copy_.resize(bytes);
  buffer_.api().BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
  buffer_.api().GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes), copy_.data());
  return copy_.data();
}

}  // namespace mandelscope::gl
