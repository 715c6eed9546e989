#include "backends/cpu/cpu_backend.hpp"

#include <fmt/format.h>

#include "backends/cpu/cpu_grid.hpp"
#include "backends/cpu/simd_targets.hpp"
#include "platform/machine.hpp"
#include "render/host_canvas.hpp"
#include "render/per_reference.hpp"

namespace mandelscope {
namespace {

class CpuBackend final : public Backend {
 public:
  CpuBackend(DeviceInfo device, ThreadPool& pool) : device_(std::move(device)), pool_(pool) {}

  const DeviceInfo& device() const override { return device_; }
  bool has_fast_doubles() override { return true; }

  std::unique_ptr<SampleGrid> make_grid(Size size) override {
    return std::make_unique<CpuGrid>(
        size, pool_, [this](const Task& task) { return step_table_for(task); }, machines_);
  }
  std::unique_ptr<Canvas> make_canvas(Size size) override {
    return std::make_unique<HostCanvas>(size, pool_);
  }

 private:
  std::shared_ptr<const StepTable> step_table_for(const Task& task) {
    return step_tables_.find_or_make(task.reference, [&] {
      return std::make_shared<StepTable>(*task.reference, task.method == Method::PerturbedDouble, pool_);
    });
  }

  DeviceInfo device_;
  ThreadPool& pool_;
  PerReference<StepTable> step_tables_;
  MachineCache machines_;
};

}  // namespace

DeviceInfo cpu_device() {
  return {.backend = BackendKind::Cpu,
          .name = fmt::format("{} ({})", processor_name(), simd_targets().front()),
          .max_grid_samples = std::size_t{1} << 28,
          .max_orbit_bytes = max_orbit_bytes_in(physical_memory_bytes())};
}

std::unique_ptr<Backend> open_cpu_backend(const DeviceInfo& device, ThreadPool& pool) {
  return std::make_unique<CpuBackend>(device, pool);
}

}  // namespace mandelscope
