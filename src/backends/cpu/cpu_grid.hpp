#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "backends/cpu/patch.hpp"
#include "backends/cpu/repairs.hpp"
#include "render/backend.hpp"

namespace mandelscope {

class CpuGrid final : public SampleGrid, private RepairableGrid {
 public:
  using StepTableSource = std::function<std::shared_ptr<const StepTable>(const Task&)>;

  CpuGrid(Size size, ThreadPool& pool, StepTableSource step_tables, MachineCache& machines);

  Size size() const override { return size_; }
  void begin(const Task& task) override;
  void begin_shifted(const Task& task, int dx, int dy) override;
  void raise_limit(const Task& task) override;
  void enqueue(Region region, int stride) override { queue_.push(region, stride); }
  void enqueue_parts(std::span<const Region> parts) override { queue_.push_wave(parts); }
  bool advance(double seconds) override;
  double fraction_done() const override { return queue_.fraction_done(unfinished_); }
  Statistics statistics() override { return statistics_of(samples_, pool_); }
  std::span<const Sample> samples() override { return samples_; }
  ChannelPlanes channel_planes() override { return {context_.task.channels.set, channels_.planes()}; }

 private:
  struct Started {
    std::unique_ptr<Patch> patch;
    std::size_t samples = 0;
  };

  void adopt(const Task& task);
  void work_until(Deadline deadline);
  Started next_patch();
  std::vector<Place> unfinished_places(const Lattice& lattice) const;
  std::vector<std::uint32_t> doubtful_samples() override;
  void put(const Repaired& repaired) override;

  Size size_;
  ThreadPool& pool_;
  StepTableSource step_tables_;
  MachineCache& machines_;
  std::vector<Sample> samples_;
  ChannelStore channels_;
  // Left uninitialised, so that only the pages of stopped samples take memory.
  std::unique_ptr<SavedPoint[]> saved_;
  std::unique_ptr<double[]> saved_words_;
  std::size_t saved_word_count_ = 0;
  std::atomic<bool> has_doubts_ = false;
  PatchContext context_;
  Repairs repairs_{*this, machines_, pool_};

  std::mutex mutex_;  // for the rest, while threads work
  RegionQueue queue_;
  std::deque<Started> interrupted_;
  std::size_t unfinished_ = 0;
};

}  // namespace mandelscope
