#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "gl/context.hpp"
#include "render/backend.hpp"

namespace mandelscope {

DeviceInfo describe(const gl::Device& device);

// The back end lives on the calling thread, which made the context.
std::unique_ptr<Backend> open_gl_backend(std::unique_ptr<gl::Context> context, const DeviceInfo& info,
                                         ThreadPool& pool);

}  // namespace mandelscope
