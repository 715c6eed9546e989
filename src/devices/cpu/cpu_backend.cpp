#include "devices/cpu/cpu_backend.hpp"

#include <fmt/format.h>

#include "devices/cpu/cpu_grid.hpp"
#include "devices/cpu/simd_targets.hpp"
#include "platform/machine.hpp"
#include "render/host_canvas.hpp"
#include "render/references/per_reference.hpp"

namespace mandelscope::devices {
namespace {

class CpuBackend final : public render::Backend {
 public:
  CpuBackend(render::DeviceInfo device, ThreadPool& pool) : device_(std::move(device)), pool_(pool) {}

  const render::DeviceInfo& device() const override { return device_; }
  bool has_fast_doubles() override { return true; }

  std::unique_ptr<render::SampleGrid> make_grid(Size size) override {
    return std::make_unique<CpuGrid>(
        size, pool_, [this](const render::Task& task) { return step_table_for(task); }, machines_);
  }
  std::unique_ptr<render::Canvas> make_canvas(Size size) override {
    return std::make_unique<render::HostCanvas>(size, pool_);
  }

 private:
  std::shared_ptr<const StepTable> step_table_for(const render::Task& task) {
    return step_tables_.find_or_make(task.reference, [&] {
      return std::make_shared<StepTable>(*task.reference, task.method == render::Method::PerturbedDouble,
                                         pool_);
    });
  }

  render::DeviceInfo device_;
  ThreadPool& pool_;
  render::PerReference<StepTable> step_tables_;
  MachineCache machines_;
};

}  // namespace

render::DeviceInfo cpu_device() {
  return {.backend = render::BackendKind::Cpu,
          .name = fmt::format("{} ({})", processor_name(), simd_targets().front()),
          .max_grid_samples = std::size_t{1} << 28,
          .max_orbit_bytes = render::max_orbit_bytes_in(physical_memory_bytes())};
}

std::unique_ptr<render::Backend> open_cpu_backend(const render::DeviceInfo& device, ThreadPool& pool) {
  return std::make_unique<CpuBackend>(device, pool);
}

}  // namespace mandelscope::devices
