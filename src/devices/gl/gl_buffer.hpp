#pragma once

#include <algorithm>
#include <utility>

#include "devices/gpu/device.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"

namespace mandelscope::devices {

// Holds GL objects, and makes their context current at each use and at their end: a thread may have several.
template <typename Objects>
class InContext {
 public:
  template <typename... Arguments>
  explicit InContext(const gl::Context& context, Arguments&&... arguments)
      : context_(made_current(context)), objects_(std::forward<Arguments>(arguments)...) {}
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() {
    try {
      context_.make_current();
    } catch (const DeviceFailure&) {
      // A lost context has freed its objects already.
    }
  }

  Objects* operator->() { return &**this; }
  Objects& operator*() {
    context_.make_current();
    return objects_;
  }

 private:
  static const gl::Context& made_current(const gl::Context& context) {
    context.make_current();
    return context;
  }

  const gl::Context& context_;
  Objects objects_;
};

class GlBuffer final : public DeviceBuffer {
 public:
  // `clearer` is devices/clear.comp.
  GlBuffer(const gl::Context& context, const gl::Program& clearer, std::size_t bytes)
      : clearer_(clearer), buffer_(context, context.api(), bytes) {}

  void write(std::span<const std::byte> bytes, std::size_t offset) override {
    buffer_->write(bytes.data(), bytes.size(), offset);
  }
  void read(std::span<std::byte> bytes) override { buffer_->read(bytes.data(), bytes.size()); }
  void fill_with_zeros() override {
    constexpr std::size_t kBytesPerGroup = 4096;
    constexpr std::size_t kMostGroups = 16384;
    buffer_->bind_storage(0);
    clearer_.dispatch(static_cast<GLuint>(std::min(buffer_->bytes() / kBytesPerGroup + 1, kMostGroups)));
  }

  static gl::Buffer& of(DeviceBuffer& buffer) { return *static_cast<GlBuffer&>(buffer).buffer_; }

 private:
  const gl::Program& clearer_;
  InContext<gl::Buffer> buffer_;
};

}  // namespace mandelscope::devices
