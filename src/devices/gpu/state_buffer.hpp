#pragma once

#include "devices/gpu/device.hpp"

namespace mandelscope::devices {

// Where a grid's stopped samples keep their states. Each has a slot of its own if the states are small. Large
// ones lie under their samples' places in the ring, so only so many samples may be under way, and one that
// has reached the limit keeps none.
class StateBuffer {
 public:
  StateBuffer(Device& device, std::size_t samples, std::size_t max_buffer_bytes)
      : device_(device), samples_(samples), max_buffer_bytes_(max_buffer_bytes) {}

  // Keeps what it holds if the size is as before.
  void reserve(std::size_t bytes_each) {
    // A few times the size of a sample and its colour.
    constexpr std::size_t kLargestOwnState = 64;
    // The least that OpenGL and OpenCL promise for a buffer.
    constexpr std::size_t kRingBytes = 1 << 27;
    // Enough for a few workgroups.
    constexpr std::size_t kFewestSlots = 4096;
    bytes_each = std::max(bytes_each, sizeof(double));
    const std::size_t ring_slots = std::max(kFewestSlots, std::bit_floor(kRingBytes / bytes_each));
    is_by_ring_ =
        samples_ > ring_slots && (bytes_each > kLargestOwnState || samples_ * bytes_each > max_buffer_bytes_);
    slots_ = is_by_ring_ ? ring_slots : samples_;
    if (slots_ * bytes_each > bytes_) buffer_ = device_.make_buffer(bytes_ = slots_ * bytes_each);
  }

  DeviceBuffer* buffer() const { return buffer_.get(); }
  std::uint32_t slots() const { return static_cast<std::uint32_t>(slots_); }
  bool is_by_ring() const { return is_by_ring_; }
  // The most samples that may be under way. Where states follow the ring, that is half of the slots, since a
  // sample may rejoin the ring before the launch that took it has ended.
  std::size_t most_under_way() const { return is_by_ring_ ? slots_ / 2 : samples_; }

 private:
  Device& device_;
  std::size_t samples_;
  std::size_t max_buffer_bytes_;
  std::unique_ptr<DeviceBuffer> buffer_;
  std::size_t bytes_ = 0;
  std::size_t slots_ = 0;
  bool is_by_ring_ = false;
};

}  // namespace mandelscope::devices
