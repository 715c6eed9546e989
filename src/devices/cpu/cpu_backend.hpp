#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {

render::DeviceInfo cpu_device();

std::unique_ptr<render::Backend> open_cpu_backend(const render::DeviceInfo& device, ThreadPool& pool);

}  // namespace mandelscope::devices
