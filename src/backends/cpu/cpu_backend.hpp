#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

namespace mandelscope {

DeviceInfo cpu_device();

std::unique_ptr<Backend> open_cpu_backend(const DeviceInfo& device, ThreadPool& pool);

}  // namespace mandelscope
