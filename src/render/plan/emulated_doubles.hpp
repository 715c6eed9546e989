#pragma once

#include "base/error.hpp"
#include "render/backend.hpp"

// Emulated doubles take minutes to compile, so Auto precision leaves what needs doubles to the CPU.
namespace mandelscope::render {

// What the Planner throws instead of planning such a task. Engine::with_fallback answers it with the CPU.
class NeedsRealDoubles : public DeviceFailure {
 public:
  using DeviceFailure::DeviceFailure;
};

// Whether the Planner would throw that for a picture of the scene on that device.
bool needs_real_doubles(const scene::Scene& scene, Size size, const DeviceInfo& device);

}  // namespace mandelscope::render
