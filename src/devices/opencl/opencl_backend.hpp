#pragma once

#include <memory>
#include <vector>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {

// Throws DeviceFailure, with the reason, if there is none.
std::vector<render::DeviceInfo> opencl_devices();

std::unique_ptr<render::Backend> open_opencl_backend(const render::DeviceInfo& info, ThreadPool& pool);

}  // namespace mandelscope::devices
