#pragma once

#include <vector>

#include "devices/cpu/repairs.hpp"
#include "devices/gpu/channel_buffers.hpp"
#include "devices/gpu/device_reference.hpp"
#include "devices/gpu/launch.hpp"
#include "devices/gpu/pacer.hpp"
#include "devices/gpu/state_buffer.hpp"
#include "render/references/per_reference.hpp"

namespace mandelscope::devices {

// What the grids of one back end share.
struct DeviceServices {
  Device& device;
  ThreadPool& pool;
  Pacer pacer;
  std::size_t max_buffer_bytes;
  render::PerReference<DeviceReference> references;
  render::PerReference<DeviceSkipTallies, deep::SkipTallies> skip_tallies;
  render::PerReference<FormulaKernel, program::Program> formula_kernels;
  MachineCache host_machines;

  Kernel kernel_for(const render::Task& task);
};

// Starts samples piece by piece, each with a bounded budget of steps. Those that need more join a ring on the
// device, and later launches run only them.
class DeviceGrid final : public render::SampleGrid, private RepairableGrid {
 public:
  DeviceGrid(Size size, DeviceServices& services);

  Size size() const override { return size_; }
  void begin(const render::Task& task) override;
  void begin_shifted(const render::Task& task, int dx, int dy) override;
  void raise_limit(const render::Task& task) override;
  void enqueue(Region region, int stride) override { queue_.push(region, stride); }
  void enqueue_parts(std::span<const Region> parts) override;
  bool advance(double seconds) override;
  double fraction_done() const override;
  colour::Statistics statistics() override;
  std::span<const scene::Sample> samples() override;
  scene::ChannelPlanes channel_planes() override;

  DeviceBuffer& sample_buffer();
  scene::ChannelSet channel_set() const { return task_.channels.set; }
  // It begins with the planes of those channels. Null if there are none.
  DeviceBuffer* channel_buffer() { return channel_set().empty() ? nullptr : channels_.planes(); }

 private:
  std::vector<std::uint32_t> doubtful_samples() override;
  void put(const Repaired& repaired) override;
  bool would_redo(std::size_t samples) const override;
  void redo(const render::Task& task, std::span<const std::uint32_t> samples) override;

  void adopt(const render::Task& task);
  void run_under(const render::Task& task);
  void clear_doubts();
  void run_slice(double seconds);
  Slice next_slice(double seconds);
  void feed_ring();
  // How many more samples may be started.
  std::size_t room() const {
    return states_.is_by_ring() ? states_.most_under_way() - in_ring() : size_.area();
  }
  std::uint32_t in_ring() const { return ring_tail_ - ring_head_; }

  Size size_;
  DeviceServices& services_;
  render::Task task_;
  // What launches run: that task, or one that does doubtful samples again.
  render::Task running_;
  Kernel kernel_;
  bool is_redoing_ = false;
  bool may_have_doubts_ = false;  // whether a launch since the last look could have counted any
  render::RegionQueue queue_;
  std::shared_ptr<const DeviceReference> reference_;
  std::shared_ptr<const DeviceSkipTallies> skip_tallies_;
  std::uint64_t first_resumable_count_ = 0;
  // Clearing is put off, since a launch over the whole grid makes it needless.
  bool needs_clearing_ = true;

  // Both count up without end, and wrap.
  std::uint32_t ring_head_ = 0;
  std::uint32_t ring_tail_ = 0;
  std::uint32_t ring_size_;
  std::vector<std::uint32_t> listed_;  // the samples that start from the ring
  std::size_t fed_ = 0;                // how many of them it has taken

  std::unique_ptr<DeviceBuffer> samples_;
  StateBuffer states_;
  ChannelBuffers channels_;
  std::unique_ptr<DeviceBuffer> ring_;
  std::unique_ptr<DeviceBuffer> counters_;
  std::unique_ptr<DeviceBuffer> spare_samples_;
  std::unique_ptr<DeviceBuffer> circuit_watches_;
  std::unique_ptr<DeviceBuffer> uniforms_;
  int ring_launches_ = 0;
  std::unique_ptr<scene::Sample[]> host_samples_;
  bool host_samples_are_current_ = false;
  std::vector<float> host_planes_;
  bool host_planes_are_current_ = false;
  Repairs repairs_{*this, services_.host_machines, services_.pool};
};

}  // namespace mandelscope::devices
