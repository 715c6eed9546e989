#pragma once

#include <memory>

#include "backends/device/device.hpp"
#include "orbit/reference.hpp"

namespace mandelscope {

// A reference in floats, on the device.
struct DeviceReference {
  std::unique_ptr<DeviceBuffer> orbit;
  std::unique_ptr<DeviceBuffer> skips;
};

std::shared_ptr<const DeviceReference> upload(const Reference& reference, Device& device, ThreadPool& pool);

}  // namespace mandelscope
