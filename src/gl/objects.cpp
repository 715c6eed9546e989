#include "gl/objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "platform/power.hpp"

namespace mandelscope::gl {

Buffer::Buffer(const Api& api, std::size_t bytes, const void* data) : BufferHandle(api), bytes_(bytes) {
  api.BindBuffer(GL_COPY_WRITE_BUFFER, id());
  // Under a hint that ends in DRAW, NVIDIA's driver uploads long orbits more slowly.
  api.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_DYNAMIC_COPY);
  check(api, fmt::format("making a buffer of {} bytes", bytes));
}

void Buffer::bind_storage(GLuint binding) const {
  api().BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, id());
}

void Buffer::bind_uniform(GLuint binding) const {
  api().BindBufferBase(GL_UNIFORM_BUFFER, binding, id());
}

void Buffer::bind_texels(GLuint unit) {
  const bool is_new = !texels_;
  if (is_new) texels_.emplace(api());
  api().ActiveTexture(GL_TEXTURE0 + unit);
  api().BindTexture(GL_TEXTURE_BUFFER, texels_->id());
  if (is_new) api().TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, id());
  api().ActiveTexture(GL_TEXTURE0);
}

void Buffer::bind_for_transfer() const {
  if (api().VERSION_4_2 != 0) api().MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  api().BindBuffer(GL_COPY_WRITE_BUFFER, id());
}

void Buffer::write(const void* data, std::size_t bytes, std::size_t offset) {
  bind_for_transfer();
  api().BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                      data);
}

void Buffer::read(void* data, std::size_t bytes, std::size_t offset) const {
  bind_for_transfer();
  api().GetBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                         data);
  check(api(), "reading a buffer");
}

void Buffer::fill_with_zeros() {
  bind_for_transfer();
  const bool whole_words = bytes_ % sizeof(GLuint) == 0;
  api().ClearBufferData(GL_COPY_WRITE_BUFFER, whole_words ? GL_R32UI : GL_R8UI, GL_RED_INTEGER,
                        GL_UNSIGNED_INT, nullptr);
}

void copy_buffer(const Buffer& from, std::size_t from_offset, GLuint to, std::size_t to_offset,
                 std::size_t bytes) {
  const Api& api = from.api();
  api.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  api.BindBuffer(GL_COPY_READ_BUFFER, from.id());
  api.BindBuffer(GL_COPY_WRITE_BUFFER, to);
  api.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(from_offset),
                        static_cast<GLintptr>(to_offset), static_cast<GLsizeiptr>(bytes));
}

Fence::Fence(const Api& api) : api_(&api), sync_(api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
  api.Flush();
}

Fence::~Fence() {
  api_->DeleteSync(sync_);
}

void Fence::wait() const {
  constexpr GLuint64 kBetweenChecks = 100'000'000;
  while (!passes_within(kBetweenChecks)) {
  }
}

void Fence::sleep_until_passed() const {
  for (const Stopwatch stopwatch; !passed();) rest_for(std::max(20e-6, stopwatch.seconds() / 8));
}

bool Fence::passes_within(GLuint64 nanoseconds) const {
  const GLenum status = api_->ClientWaitSync(sync_, 0, nanoseconds);
  // A lost context reports every fence as passed.
  check(*api_, "computing");
  if (status == GL_WAIT_FAILED) throw DeviceFailure("the GPU stopped answering");
  return status != GL_TIMEOUT_EXPIRED;
}

}  // namespace mandelscope::gl
