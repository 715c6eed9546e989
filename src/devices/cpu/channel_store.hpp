#pragma once

#include <memory>
#include <vector>

#include "deep/skips/skip_tallies.hpp"
#include "render/plan/task.hpp"
#include "scene/sample.hpp"

namespace mandelscope::devices {

// The tallies of some SIMD lanes, a word to a row. Empty, and next to free to copy, in a task with no
// channel.
class Tallies {
 public:
  Tallies() = default;
  // Rows that are a large power of two apart would share a set of the cache.
  Tallies(std::size_t words, std::size_t lanes)
      : stride_(lanes < 256 ? lanes : lanes + 16), rows_(words * stride_) {}

  colour::Strided of(std::size_t lane) { return {rows_.empty() ? nullptr : &rows_[lane], stride_}; }
  void copy(std::size_t to, const Tallies& source, std::size_t from) {
    for (std::size_t row = 0; row < rows_.size(); row += stride_) rows_[row + to] = source.rows_[row + from];
  }

 private:
  std::size_t stride_ = 0;
  std::vector<float> rows_;
};

// A grid's planes, and the tallies of its stopped samples. Threads may work on different samples at once.
class ChannelStore {
 public:
  explicit ChannelStore(std::size_t samples) : samples_(samples) {}
  // A store for only those samples of a grid, which must outlive it.
  explicit ChannelStore(std::span<const std::uint32_t> chosen) : samples_(chosen.size()), chosen_(chosen) {}

  // Keeps what it holds if the channels stay the same.
  void adopt(const render::Task& task);
  // A store for the same samples and channels under another task. It writes to these planes, and keeps no
  // tallies.
  ChannelStore sharing_planes(const render::Task& task);

  const colour::TallyPlan& plan() const { return plan_; }
  const float* tally_of_skip(std::size_t skip) const { return skips_ ? skips_->of(skip) : nullptr; }
  std::span<float> planes() { return planes_; }

  // `point` is the sample's, as PatchContext gives it.
  void start(colour::Strided tally, std::size_t index, glm::dvec2 point, bool resumes) const;
  // The arguments are those of colour/channels/readings.h.
  void put_escaped(colour::Strided tally, std::size_t index, const WideComplex& z) {
    plan_.read_escaped(tally, z, planes_of(index));
    if (warped_) warp_distance(index);
  }
  void put_ended(colour::Strided tally, std::size_t index, const WideComplex& z, float share,
                 float extra_steps, glm::vec2 gradient) {
    plan_.read_ended(tally, z, share, extra_steps, gradient, planes_of(index));
    if (warped_) warp_distance(index);
  }
  void put_stopped(colour::Strided tally, std::size_t index);
  // Stores the channels of a sample whose orbit repeats. False while its period is still to be found, and
  // then it has to go on.
  bool put_periodic(colour::Strided tally, std::size_t index);
  // Stores zeros for a sample that the test for the cardioid and the disc has shown to be interior.
  void put_zeros(std::size_t index);

 private:
  void follow(const render::Task& task);
  void warp_distance(std::size_t index);
  colour::Strided planes_of(std::size_t index) { return {&planes_[index], samples_}; }

  std::size_t samples_;
  std::span<const std::uint32_t> chosen_;
  colour::TallyPlan plan_;
  std::optional<render::Task> warped_;  // the task, if it has both a warp and the distance

  double c_unit_ = 0;  // of a sample's point, as a part of c
  std::shared_ptr<const deep::SkipTallies> skips_;
  std::vector<float> own_planes_;
  std::span<float> planes_;
  // Left uninitialised, so that only the pages of stopped samples take memory.
  std::unique_ptr<float[]> saved_;
};

}  // namespace mandelscope::devices
