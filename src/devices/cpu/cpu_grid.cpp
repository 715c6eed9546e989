#include "devices/cpu/cpu_grid.hpp"

#include <algorithm>

namespace mandelscope::devices {
namespace {

// Slow patches step aside for new ones, so that they do not hold up the picture, until this many are waiting.
constexpr std::size_t kMaxInterrupted = 256;

// A stopped sample with a larger state starts again under a higher limit.
constexpr int kMostSavedWords = 24;

// Shifts a grid's values in place, so each value is read before it is overwritten. What comes from outside is
// zero.
template <typename Value>
void shift(std::span<Value> values, Size size, int dx, int dy) {
  const auto at = [&](int x, int y) -> Value& {
    return values[static_cast<std::size_t>(y) * size.width + x];
  };
  const bool backwards = dy > 0 || (dy == 0 && dx > 0);
  for (int row = 0; row < size.height; ++row) {
    const int y = backwards ? size.height - 1 - row : row;
    for (int column = 0; column < size.width; ++column) {
      const int x = backwards ? size.width - 1 - column : column;
      const bool inside = x >= dx && x - dx < size.width && y >= dy && y - dy < size.height;
      at(x, y) = inside ? at(x - dx, y - dy) : Value{};
    }
  }
}

}  // namespace

CpuGrid::CpuGrid(Size size, ThreadPool& pool, StepTableSource step_tables, MachineCache& machines)
    : size_(size),
      pool_(pool),
      step_tables_(std::move(step_tables)),
      machines_(machines),
      samples_(size.area()),
      channels_(size.area()),
      saved_(std::make_unique_for_overwrite<SavedPoint[]>(size.area())),
      queue_(size) {
  context_.samples = samples_;
  context_.has_doubts = &has_doubts_;
  context_.saved = {saved_.get(), size.area()};
}

void CpuGrid::adopt(const render::Task& task) {
  interrupted_.clear();
  queue_.clear();
  unfinished_ = 0;
  context_.task = task;
  context_.polar = PolarGrid(task);
  channels_.adopt(task);
  context_.channels = task.channels.set.empty() ? nullptr : &channels_;
  context_.circuit_tolerance_exponent = task.circuit_tolerance_exponent();
  context_.steps = task.reference && !task.program ? step_tables_(task) : nullptr;
  context_.machines = task.program ? machines_.of(task.program) : nullptr;
  const std::size_t words = task.program && task.program->state_words <= kMostSavedWords
                                ? (task.program->state_words + 1) * size_.area()
                                : 0;
  if (words > saved_word_count_)
    saved_words_ = std::make_unique_for_overwrite<double[]>(saved_word_count_ = words);
  context_.saved_words = {saved_words_.get(), words};
  has_doubts_ = false;
  repairs_.begin(task);
}

void CpuGrid::begin(const render::Task& task) {
  adopt(task);
  context_.first_resumable_count = 0;
  std::ranges::fill(samples_, scene::Sample{});
}

void CpuGrid::begin_shifted(const render::Task& task, int dx, int dy) {
  adopt(task);
  context_.first_resumable_count = 0;
  shift(std::span(samples_), size_, dx, dy);
  for (scene::Sample& sample : samples_) {
    if (sample.can_resume()) sample = scene::Sample::make(scene::SampleKind::Stopped, sample.count());
  }
  for (std::span planes = channels_.planes(); !planes.empty(); planes = planes.subspan(size_.area()))
    shift(planes, size_, dx, dy);
}

void CpuGrid::raise_limit(const render::Task& task) {
  if (task.reference != context_.task.reference)
    context_.first_resumable_count =
        std::max(context_.first_resumable_count, context_.task.highest_count() + 1);
  adopt(task);
}

bool CpuGrid::advance(double seconds) {
  const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::duration_cast<Deadline::duration>(
                                                                   std::chrono::duration<double>(seconds));
  do {
    pool_.for_each(pool_.size(), [&](std::size_t) { work_until(deadline); });
    if (unfinished_ == 0 && queue_.wave_is_taken() && !queue_.start_next_wave() &&
        repairs_.advance(std::chrono::duration<double>(deadline - std::chrono::steady_clock::now()).count()))
      return true;
  } while (!has_passed(deadline));
  return false;
}

void CpuGrid::work_until(Deadline deadline) {
  do {
    Started started = next_patch();
    if (!started.patch) return;
    const bool finished = started.patch->run(deadline);
    const std::lock_guard lock(mutex_);
    if (finished) {
      unfinished_ -= started.samples;
    } else {
      interrupted_.push_back(std::move(started));
    }
  } while (!has_passed(deadline));
}

// Block by block, so that tiles of a picture walk in the same groups.
std::vector<SamplePlace> CpuGrid::unfinished_places(const render::Lattice& lattice) const {
  constexpr int kSide = render::Framing::kAlignment;
  static_assert(kSide * kSide <= routine::kLanes);
  std::vector<SamplePlace> places;
  places.reserve(lattice.size());
  const int blocks_across = divide_rounding_up(lattice.columns, kSide);
  for (int block = 0; block < blocks_across * divide_rounding_up(lattice.rows, kSide); ++block) {
    const int first_column = block % blocks_across * kSide;
    const int first_row = block / blocks_across * kSide;
    for (int row = first_row; row < std::min(first_row + kSide, lattice.rows); ++row) {
      for (int column = first_column; column < std::min(first_column + kSide, lattice.columns); ++column) {
        const int x = lattice.x + column * lattice.stride;
        const int y = lattice.y + row * lattice.stride;
        if (samples_[context_.index_of(x, y)].is_final(context_.task.limit)) continue;
        places.emplace_back(place_at(context_.task, x, y)).block = block;
      }
    }
  }
  return places;
}

std::vector<std::uint32_t> CpuGrid::doubtful_samples() {
  return has_doubts_.exchange(false) ? doubtful_among(samples_) : std::vector<std::uint32_t>();
}

void CpuGrid::put(const Repaired& repaired) {
  const std::size_t count = repaired.indices.size();
  for (std::size_t each = 0; each < count; ++each) samples_[repaired.indices[each]] = repaired.samples[each];
  for (std::size_t each = 0; each < repaired.planes.size(); ++each)
    channels_.planes()[each / count * size_.area() + repaired.indices[each % count]] = repaired.planes[each];
}

CpuGrid::Started CpuGrid::next_patch() {
  std::unique_lock lock(mutex_);
  if (interrupted_.size() < kMaxInterrupted) {
    if (const auto lattice = queue_.take({Patch::kSide, Patch::kSide})) {
      unfinished_ += lattice->size();
      lock.unlock();
      const bool perturbs = render::is_perturbed(context_.task.method);
      if (context_.machines)
        return {(perturbs ? make_formula_walker : make_formula_loop)(context_, unfinished_places(*lattice)),
                lattice->size()};
      const auto make = perturbs ? make_perturbed_patch : make_plain_patch;
      return {make(context_, *lattice), lattice->size()};
    }
  }
  if (interrupted_.empty()) return {};
  Started started = std::move(interrupted_.front());
  interrupted_.pop_front();
  return started;
}

}  // namespace mandelscope::devices
