#include "engine/devices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backends/cpu/cpu_backend.hpp"
#include "backends/gl/gl_backend.hpp"
#include "backends/opencl/opencl_backend.hpp"
#include "base/error.hpp"

namespace mandelscope {

std::vector<DeviceSearch::Stage> DeviceSearch::stages_for(BackendKind backend) {
  // Our own SIMD loops beat a GPU's kernels run on the CPU.
  std::vector<Stage> stages{{BackendKind::Gl, true},
                            {BackendKind::OpenCl, true},
                            {BackendKind::Cpu, false},
                            {BackendKind::OpenCl, false},
                            {BackendKind::Gl, false}};
  if (backend != BackendKind::Auto)
    std::erase_if(stages, [&](const Stage& stage) { return stage.backend != backend; });
  return stages;
}

DeviceList list_devices() {
  DeviceList list;
  std::vector<DeviceInfo> found{cpu_device()};
  const gl::Devices gl_devices = gl::list_devices();
  for (const gl::Device& device : gl_devices.usable) found.push_back(describe(device));
  if (gl_devices.usable.empty()) list.missing.push_back("gl: " + gl_devices.reason);
  try {
    std::ranges::copy(opencl_devices(), std::back_inserter(found));
  } catch (const DeviceFailure& failure) {
    list.missing.push_back(fmt::format("opencl: {}", failure.what()));
  }
  for (const DeviceSearch::Stage& stage : DeviceSearch::stages_for(BackendKind::Auto)) {
    std::ranges::copy_if(found, std::back_inserter(list.devices), [&](const DeviceInfo& device) {
      return device.backend == stage.backend && device.is_gpu == stage.gpu;
    });
  }
  return list;
}

DeviceSearch::DeviceSearch(BackendKind backend, std::optional<int> device, bool doubles)
    : stages_(stages_for(backend)), only_index_(device), doubles_(doubles) {
  if (!device) return;
  last_failure_ = fmt::format("there is no device {}; `mandelscope devices` lists them", *device);
  if (backend != BackendKind::Auto) return;
  const std::vector<DeviceInfo> devices = list_devices().devices;
  stages_.clear();
  if (*device < 0 || static_cast<std::size_t>(*device) >= devices.size()) return;
  stages_.push_back({devices[*device].backend, devices[*device].is_gpu});
  only_index_ = devices[*device].index;
}

int DeviceSearch::count_devices(BackendKind backend) {
  try {
    if (backend == BackendKind::Gl) return gl::Context::device_count();
    return backend == BackendKind::OpenCl ? static_cast<int>(opencl_devices().size()) : 1;
  } catch (const DeviceFailure& failure) {
    last_failure_ = failure.what();
    return 0;
  }
}

std::unique_ptr<Backend> DeviceSearch::open_if_fitting(const Stage& stage, int index,
                                                       ThreadPool& pool) const {
  std::unique_ptr<gl::Context> context;
  DeviceInfo info;
  if (stage.backend == BackendKind::Gl) {
    context = std::make_unique<gl::Context>(index);
    info = describe(context->device());
  } else {
    info = stage.backend == BackendKind::OpenCl ? opencl_devices().at(index) : cpu_device();
  }
  if (info.is_gpu != stage.gpu) return nullptr;
  info.has_doubles = info.has_doubles && doubles_;
  if (context) return open_gl_backend(std::move(context), info, pool);
  return stage.backend == BackendKind::OpenCl ? open_opencl_backend(info, pool)
                                              : open_cpu_backend(info, pool);
}

std::unique_ptr<Backend> DeviceSearch::open_next(ThreadPool& pool) {
  for (; stage_ < stages_.size(); ++stage_, index_ = 0) {
    for (const int count = count_devices(stages_[stage_].backend); index_ < count;) {
      const int index = index_++;
      if (only_index_.value_or(index) != index) continue;
      try {
        if (auto backend = open_if_fitting(stages_[stage_], index, pool)) return backend;
      } catch (const DeviceFailure& failure) {
        last_failure_ = failure.what();
      }
    }
  }
  return nullptr;
}

}  // namespace mandelscope
