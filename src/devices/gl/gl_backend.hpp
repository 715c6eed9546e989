#pragma once

#include <functional>
#include <memory>

#include "base/thread_pool.hpp"
#include "gl/devices.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {

render::DeviceInfo describe(const gl::Renderer& renderer);

struct GlSetup {
  std::unique_ptr<gl::Context> context;
  gl::Display* display = nullptr;  // if the context shares its objects
  // Puts the binary of a compute shader for the named renderer in the cache, in a way that can be cancelled.
  // It may be empty.
  std::function<void(const std::string& renderer, const std::string& source, const Progress&)> compile_apart;
};

// The back end lives on the calling thread, which made the context.
std::unique_ptr<render::Backend> open_gl_backend(GlSetup setup, const render::DeviceInfo& info,
                                                 ThreadPool& pool);

}  // namespace mandelscope::devices
