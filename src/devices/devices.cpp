#include "devices/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "base/error.hpp"
#include "devices/cpu/cpu_backend.hpp"
#include "devices/gl/gl_backend.hpp"
#include "devices/opencl/opencl_backend.hpp"

namespace mandelscope::devices {
namespace {

constexpr const char* kOpenClCrashed = "an OpenCL driver crashed while its devices were listed";

void list_gl(gl::Display* display, std::vector<render::DeviceInfo>& found,
             std::vector<std::string>& missing) {
  const gl::Devices devices(display);
  std::string reason = devices.reason();
  const std::size_t before = found.size();
  for (int index = 0; index < devices.count(); ++index) {
    try {
      found.push_back(describe(devices.open(index)->device()));
    } catch (const DeviceFailure& failure) {
      reason = failure.what();
    }
  }
  if (found.size() == before) missing.push_back("gl: " + reason);
}

// OpenGL and OpenCL spell a maker differently.
std::string_view maker_of(const render::DeviceInfo& device) {
  for (const std::string_view maker : {"NVIDIA", "Intel"}) {
    if (device.vendor.find(maker) != std::string::npos) return maker;
  }
  return "AMD or another";
}

// Mesa's OpenCL offers the same emulated doubles as its OpenGL, under the same names. Others offer real ones.
render::DeviceInfo with_emulation_known(render::DeviceInfo opencl) {
  opencl.emulates_doubles = opencl.has_doubles && opencl.name.starts_with("Mesa ") &&
                            gl::emulates_doubles({.name = opencl.name, .vendor = opencl.vendor});
  return opencl;
}

}  // namespace

std::deque<DeviceSearch::Stage> DeviceSearch::stages_for(render::BackendKind backend) {
  // Our own SIMD loops beat a GPU's kernels run on the CPU.
  std::deque<Stage> stages{{render::BackendKind::Gl, true},
                           {render::BackendKind::OpenCl, true},
                           {render::BackendKind::Cpu, false},
                           {render::BackendKind::OpenCl, false},
                           {render::BackendKind::Gl, false}};
  if (backend != render::BackendKind::Auto)
    std::erase_if(stages, [&](const Stage& stage) { return stage.backend != backend; });
  return stages;
}

DeviceList list_devices(const EngineOptions& options) {
  DeviceList list;
  std::vector<render::DeviceInfo> found{cpu_device()};
  // On a thread of its own, since the caller's may have a context current.
  std::async(std::launch::async, [&] { list_gl(options.display, found, list.missing); }).get();
  try {
    if (!options.helper.empty() && survey_opencl(options.helper) == OpenClSurvey::Crashed)
      throw DeviceFailure(kOpenClCrashed);
    std::ranges::copy(opencl_devices(), std::back_inserter(found));
  } catch (const DeviceFailure& failure) {
    list.missing.push_back(fmt::format("opencl: {}", failure.what()));
  }
  for (const DeviceSearch::Stage& stage : DeviceSearch::stages_for(render::BackendKind::Auto)) {
    std::ranges::copy_if(found, std::back_inserter(list.devices), [&](const render::DeviceInfo& device) {
      return device.backend == stage.backend && device.is_gpu == stage.is_gpu;
    });
  }
  return list;
}

std::size_t fastest_of(std::span<const double> speeds) {
  constexpr double kClearly = 1.4;
  std::size_t best = 0;
  for (std::size_t index = 1; index < speeds.size(); ++index) {
    if (speeds[index] > kClearly * speeds[best]) best = index;
  }
  return best;
}

DeviceSearch::DeviceSearch(EngineOptions options, ThreadPool& pool)
    : options_(std::move(options)), pool_(pool), stages_(stages_for(options_.backend)) {
  if (!options_.device) return;
  const int number = *options_.device;
  last_failure_ = fmt::format("there is no device {}; `mandelscope devices` lists them", number);
  if (options_.backend != render::BackendKind::Auto) return;
  const std::vector<render::DeviceInfo> devices = list_devices(options_).devices;
  stages_.clear();
  if (number < 0 || number >= std::ssize(devices)) return;
  stages_ = stages_for(devices[number].backend);
  options_.device = devices[number].index;
}

bool DeviceSearch::may_load_opencl(bool for_gpus) {
  // A command that names OpenCL fails with it either way, and need not pay for a survey.
  if (options_.helper.empty() ||
      (options_.backend == render::BackendKind::OpenCl && options_.display == nullptr))
    return true;
  if (!opencl_survey_ && (opencl_survey_ = survey_opencl(options_.helper)) == OpenClSurvey::Crashed)
    passed_over_.push_back(fmt::format("OpenCL: {}", last_failure_ = kOpenClCrashed));
  return opencl_survey_ == OpenClSurvey::HasGpu || (opencl_survey_ == OpenClSurvey::NoGpu && !for_gpus);
}

std::vector<DeviceSearch::Candidate> DeviceSearch::candidates_in(Stage stage) {
  std::vector<Candidate> all;
  if (stage.backend == render::BackendKind::Cpu) {
    all.push_back({stage.backend});
  } else if (stage.backend == render::BackendKind::Gl) {
    if (!gl_devices_) gl_devices_.emplace(options_.display);
    if (gl_devices_->count() == 0) last_failure_ = gl_devices_->reason();
    // The display's own comes first, and so wins a tie: its pictures need no copy.
    for (int index = 0; index < gl_devices_->count(); ++index)
      all.insert(gl_devices_->display_on(index) ? all.begin() : all.end(),
                 {stage.backend, index, gl_devices_->is_gpu(index)});
  } else if (may_load_opencl(stage.is_gpu)) {
    try {
      for (const render::DeviceInfo& device : opencl_devices()) {
        if (std::ranges::count(tried_opencl_, device.index) == 0)
          all.push_back({stage.backend, device.index, device.is_gpu});
      }
    } catch (const DeviceFailure& failure) {
      last_failure_ = failure.what();
    }
  }
  std::erase_if(all, [&](const Candidate& each) {
    return each.is_gpu != stage.is_gpu || options_.device.value_or(each.index) != each.index;
  });
  return all;
}

std::unique_ptr<render::Backend> DeviceSearch::try_open(const Candidate& candidate) {
  const auto as_allowed = [&](render::DeviceInfo info) {
    info.has_doubles = info.has_doubles && options_.doubles;
    return info;
  };
  try {
    if (candidate.backend == render::BackendKind::Cpu)
      return open_cpu_backend(as_allowed(cpu_device()), pool_);
    std::unique_ptr<render::Backend> backend;
    if (candidate.backend == render::BackendKind::OpenCl) {
      tried_opencl_.push_back(candidate.index);
      backend =
          open_opencl_backend(as_allowed(with_emulation_known(opencl_devices().at(candidate.index))), pool_);
    } else {
      GlSetup setup{gl_devices_->open(candidate.index), gl_devices_->display_on(candidate.index)};
      if (!options_.helper.empty()) setup.compile_apart = std::bind_front(compile_apart, options_.helper);
      const render::DeviceInfo info = as_allowed(describe(setup.context->device()));
      if (candidate.is_gpu && !info.is_gpu && options_.backend == render::BackendKind::Auto &&
          !options_.device)
        throw DeviceFailure(fmt::format("its driver fell back to {}", info.name));
      backend = open_gl_backend(std::move(setup), info, pool_);
    }
    if (candidate.is_gpu) backend->speed();  // shows that it can build and run a kernel
    return backend;
  } catch (const DeviceFailure& failure) {
    last_failure_ = failure.what();
    const gl::Display* display =
        candidate.backend == render::BackendKind::Gl ? gl_devices_->display_on(candidate.index) : nullptr;
    if (candidate.is_gpu) {
      passed_over_.push_back(
          fmt::format("{} device {}{}: {}", render::title_of(candidate.backend), candidate.index,
                      display ? ", " + display->context.device().name : "", last_failure_));
    }
    return nullptr;
  }
}

// Queues the others. Only one is open at a time, since a thread cannot mix EGL's contexts with a window's.
std::unique_ptr<render::Backend> DeviceSearch::open_fastest(const std::vector<Candidate>& gpus) {
  // Above what integrated GPUs reach. Loading OpenCL is slow, and beside such a GPU it would gain nothing.
  constexpr double kStrongStepsPerSecond = 1e12;
  std::unique_ptr<render::Backend> backend;
  std::vector<double> speeds;
  std::set<std::string_view> makers;
  const auto measure = [&](const Candidate& gpu) {
    backend.reset();
    if (!(backend = try_open(gpu))) return;
    queue_.push_back(gpu);
    speeds.push_back(backend->speed());
    makers.insert(maker_of(backend->device()));
  };
  std::ranges::for_each(gpus, measure);
  if (speeds.empty()) return nullptr;
  const bool is_weak = std::ranges::max(speeds) < kStrongStepsPerSecond;
  if (is_weak && !stages_.empty() && stages_.front().is_gpu) {
    // A card may have a driver for OpenCL alone.
    for (const Candidate& gpu : candidates_in(stages_.front())) {
      if (!makers.contains(maker_of(opencl_devices().at(gpu.index)))) measure(gpu);
    }
  }
  const auto best = queue_.begin() + static_cast<std::ptrdiff_t>(fastest_of(speeds));
  if (backend && best + 1 == queue_.end()) {
    queue_.pop_back();
    return backend;
  }
  std::rotate(queue_.begin(), best, best + 1);
  return nullptr;
}

std::unique_ptr<render::Backend> DeviceSearch::open_next() {
  std::unique_ptr<render::Backend> backend;
  while (!backend && !(queue_.empty() && stages_.empty())) {
    if (!queue_.empty()) {
      backend = try_open(queue_.front());
      queue_.pop_front();
      continue;
    }
    const Stage stage = stages_.front();
    stages_.pop_front();
    const std::vector<Candidate> candidates = candidates_in(stage);
    if (stage.is_gpu) {
      backend = open_fastest(candidates);
    } else {
      queue_.assign(candidates.begin(), candidates.end());
    }
  }
  return backend;
}

}  // namespace mandelscope::devices
