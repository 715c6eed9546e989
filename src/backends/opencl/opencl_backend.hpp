#pragma once

#include <memory>
#include <vector>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

namespace mandelscope {

// Throws DeviceFailure, with the reason, if there is none.
std::vector<DeviceInfo> opencl_devices();

std::unique_ptr<Backend> open_opencl_backend(const DeviceInfo& info, ThreadPool& pool);

}  // namespace mandelscope
