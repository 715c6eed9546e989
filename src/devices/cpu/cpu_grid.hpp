#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "devices/cpu/patch.hpp"
#include "devices/cpu/repairs.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {

class CpuGrid final : public render::SampleGrid, private RepairableGrid {
 public:
  using StepTableSource = std::function<std::shared_ptr<const StepTable>(const render::Task&)>;

  CpuGrid(Size size, ThreadPool& pool, StepTableSource step_tables, MachineCache& machines);

  Size size() const override { return size_; }
  void begin(const render::Task& task) override;
  void begin_shifted(const render::Task& task, int dx, int dy) override;
  void raise_limit(const render::Task& task) override;
  void enqueue(Region region, int stride) override { queue_.push(region, stride); }
  void enqueue_parts(std::span<const Region> parts) override { queue_.push_wave(parts); }
  bool advance(double seconds) override;
  double fraction_done() const override { return queue_.fraction_done(unfinished_); }
  colour::Statistics statistics() override { return colour::statistics_of(samples_, pool_); }
  std::span<const scene::Sample> samples() override { return samples_; }
  scene::ChannelPlanes channel_planes() override { return {context_.task.channels.set, channels_.planes()}; }

 private:
  struct Started {
    std::unique_ptr<Patch> patch;
    std::size_t samples = 0;
  };

  void adopt(const render::Task& task);
  void work_until(Deadline deadline);
  Started next_patch();
  std::vector<SamplePlace> unfinished_places(const render::Lattice& lattice) const;
  std::vector<std::uint32_t> doubtful_samples() override;
  void put(const Repaired& repaired) override;

  Size size_;
  ThreadPool& pool_;
  StepTableSource step_tables_;
  MachineCache& machines_;
  std::vector<scene::Sample> samples_;
  ChannelStore channels_;
  // Left uninitialised, so that only the pages of stopped samples take memory.
  std::unique_ptr<SavedPoint[]> saved_;
  std::unique_ptr<double[]> saved_words_;
  std::size_t saved_word_count_ = 0;
  std::atomic<bool> has_doubts_ = false;
  PatchContext context_;
  Repairs repairs_{*this, machines_, pool_};

  std::mutex mutex_;  // for the rest, while threads work
  render::RegionQueue queue_;
  std::deque<Started> interrupted_;
  std::size_t unfinished_ = 0;
};

}  // namespace mandelscope::devices
