#pragma once

#include <future>
#include <stop_token>

#include "devices/cpu/host_repair.hpp"

namespace mandelscope::devices {

// What Repairs needs of a grid.
class RepairableGrid {
 public:
  // The samples that have become doubtful since the last call. It is quick when there are none.
  virtual std::vector<std::uint32_t> doubtful_samples() = 0;
  virtual void put(const Repaired& repaired) = 0;
  // Whether the grid's device would do that many samples again sooner than the host.
  virtual bool would_redo(std::size_t /*samples*/) const { return false; }
  // Queues those samples, under that task.
  virtual void redo(const render::Task& /*task*/, std::span<const std::uint32_t> /*samples*/) {}

 protected:
  ~RepairableGrid() = default;
};

std::vector<std::uint32_t> doubtful_among(std::span<const scene::Sample> samples);

// Sees to it that no sample of a grid stays doubtful. Slow work runs on a thread of its own, so that the
// grid's slices stay short.
class Repairs {
 public:
  Repairs(RepairableGrid& grid, MachineCache& machines, ThreadPool& pool)
      : grid_(grid), machines_(machines), pool_(pool) {}
  Repairs(const Repairs&) = delete;
  Repairs& operator=(const Repairs&) = delete;
  ~Repairs() { cancel(); }

  // Starts on a task, and drops any repair that is under way.
  void begin(const render::Task& task);
  // Call it whenever the grid's queue is empty. It waits at most that long, and may queue samples. True once
  // none is doubtful.
  bool advance(double seconds);

 private:
  void cancel();
  void take_next_remedy(std::vector<std::uint32_t> doubtful);

  RepairableGrid& grid_;
  MachineCache& machines_;
  ThreadPool& pool_;
  render::Task task_;
  std::vector<render::FurtherReference>
      known_;                            // kept from picture to picture while the task's own reference is
  std::size_t redone_ = 0;               // how often the device has had the present samples again
  std::vector<std::uint32_t> doubtful_;  // before the last time
  std::stop_source stop_;
  // The slow work. It may add a reference to known_, and its result is empty if that was all that it had to
  // do.
  std::future<std::optional<Repaired>> job_;
};

}  // namespace mandelscope::devices
