#include "devices/cpu/repairs.hpp"

namespace mandelscope::devices {

std::vector<std::uint32_t> doubtful_among(std::span<const scene::Sample> samples) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < samples.size(); ++index) {
    if (samples[index].is_doubtful()) indices.push_back(index);
  }
  return indices;
}

void Repairs::cancel() {
  std::exchange(stop_, {}).request_stop();
  job_ = {};
  redone_ = 0;
}

void Repairs::begin(const render::Task& task) {
  cancel();
  // A further reference serves the pixels of a few more octaves, as the task's own does.
  constexpr int kOctavesServed = 8;
  std::erase_if(known_, [&](const render::FurtherReference& further) {
    return task.reference != task_.reference || task.channels != task_.channels ||
           !further.reference->is_long_enough_for(task.limit) ||
           further.offset.exponent > task.exponent + kOctavesServed + std::ilogb(task.framing.picture.width);
  });
  task_ = task;
}

bool Repairs::advance(double seconds) {
  if (job_.valid()) {
    if (job_.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready) return false;
    const std::optional<Repaired> repaired = job_.get();
    if (!repaired) {
      grid_.redo(render::following(task_, known_.back()), doubtful_);
      return false;
    }
    grid_.put(*repaired);
    redone_ = 0;
  }
  std::vector<std::uint32_t> doubtful = grid_.doubtful_samples();
  if (doubtful.empty()) redone_ = 0;
  if (doubtful.empty()) return true;
  take_next_remedy(std::move(doubtful));
  return false;
}

void Repairs::take_next_remedy(std::vector<std::uint32_t> doubtful) {
  // A device goes on with new references while each clears this share of the samples, and up to so many.
  constexpr double kWorthwhileShare = 1.0 / 8;
  constexpr std::size_t kMostReferences = 8;
  const bool has_helped =
      redone_ < known_.size() || redone_ == 0 ||
      static_cast<double>(doubtful.size()) < (1 - kWorthwhileShare) * static_cast<double>(doubtful_.size());
  // Seen from a further reference, the finest pixels of a warp may be too far off for floats.
  const bool floats_reach = !task_.reference || task_.lens.rules().form == FORM_FLAT;
  const bool stays_on_device =
      floats_reach && grid_.would_redo(doubtful.size()) && has_helped && redone_ < kMostReferences;
  doubtful_ = doubtful;
  const std::size_t attempt = redone_++;
  if (stays_on_device && !task_.reference) return grid_.redo(render::widened(task_), doubtful_);
  if (stays_on_device && attempt < known_.size())
    return grid_.redo(render::following(task_, known_[attempt]), doubtful_);
  if (!stays_on_device && known_.size() > kMostReferences)
    known_.erase(known_.begin(), known_.end() - kMostReferences);
  // Which sample becomes a reference must not depend on the order in which a device finished them.
  std::ranges::sort(doubtful);
  job_ = std::async(std::launch::async, [this, stays_on_device, indices = std::move(doubtful),
                                         progress = Progress{stop_.get_token()}]() mutable {
    if (!stays_on_device)
      return std::optional(repair_on_host(task_, std::move(indices), known_, machines_, pool_, progress));
    known_.push_back(reference_among(task_, indices, pool_, progress));
    return std::optional<Repaired>();
  });
}

}  // namespace mandelscope::devices
