#pragma once

#include <memory>

#include "deep/skips/skip_tallies.hpp"
#include "devices/gpu/device.hpp"

namespace mandelscope::devices {

// A grid's planes, and the tallies of its stopped samples, on the device. They only grow.
class ChannelBuffers {
 public:
  ChannelBuffers(Device& device, std::size_t samples) : device_(device), samples_(samples) {}

  // Keeps what they hold if that is as before. Throws DeviceFailure if a buffer would be too large.
  void reserve(const TallyKind& kind, std::size_t max_buffer_bytes);

  DeviceBuffer* planes() const { return planes_.get(); }
  DeviceBuffer* tallies() const { return tallies_.get(); }
  // After the planes have been shifted into the tallies' buffer, which a shift makes useless.
  void swap() { std::swap(planes_, tallies_); }

 private:
  Device& device_;
  std::size_t samples_;
  std::size_t words_ = 0;  // for each sample, in either
  std::unique_ptr<DeviceBuffer> planes_;
  std::unique_ptr<DeviceBuffer> tallies_;
};

struct DeviceSkipTallies {
  std::unique_ptr<DeviceBuffer> words;
};

std::shared_ptr<const DeviceSkipTallies> upload(const deep::SkipTallies& tallies, Device& device,
                                                std::size_t max_buffer_bytes);

}  // namespace mandelscope::devices
