#include "devices/gpu/device_grid.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/stopwatch.hpp"
#include "colour/channels/tally_plan.hpp"

namespace mandelscope::devices {
namespace {

// A launch is planned for at least and at most this long, whatever the caller offers.
constexpr double kMinLaunchSeconds = 0.002;
constexpr double kMaxLaunchSeconds = 0.04;
// OpenGL promises 65535 workgroups along each axis.
constexpr std::size_t kMaxLaunchSide = 32768 * GROUP_ROWS;
// Most pictures are finished before watching their circuits would repay its buffer.
constexpr int kLaunchesBeforeWatching = 4;

OrbitKind orbit_kind_of(const render::Task& task) {
  if (!task.reference) return {};
  const deep::OrbitTable& table = task.reference->table;
  return {table.has_tail(), table.longest_lap() > 0, task.cycle() != nullptr};
}

}  // namespace

Kernel DeviceServices::kernel_for(const render::Task& task) {
  const auto write = [&] { return std::make_shared<const FormulaKernel>(*task.program, *task.recurrence); };
  return {task.method,
          orbit_kind_of(task),
          {colour::tally_bits(task.channels.set, !task.program),
           task.channels.set.empty() ? "" : colour::term_functions(task.channels)},
          task.program ? formula_kernels.find_or_make(task.program, write) : nullptr,
          {},
          !task.lens.is_flat()};
}

DeviceGrid::DeviceGrid(Size size, DeviceServices& services)
    : size_(size),
      services_(services),
      queue_(size),
      // A sample may rejoin the ring before the launch that took it has ended.
      ring_size_(std::bit_ceil(static_cast<std::uint32_t>(2 * size.area()))),
      samples_(services.device.make_buffer(size.area() * sizeof(scene::Sample))),
      states_(services.device, size.area(), services.max_buffer_bytes),
      channels_(services.device, size.area()),
      ring_(services.device.make_buffer(ring_size_ * sizeof(std::uint32_t))),
      counters_(
          services.device.make_buffer((COUNTERS + LISTED_DOUBTS(size.area())) * sizeof(std::uint32_t))) {
  counters_->fill_with_zeros();
  states_.reserve(kSavedPointBytes);
}

void DeviceGrid::adopt(const render::Task& task) {
  queue_.clear();
  ring_head_ = ring_tail_;
  listed_.clear();
  fed_ = 0;
  ring_launches_ = 0;
  circuit_watches_.reset();
  host_samples_are_current_ = host_planes_are_current_ = false;
  task_ = task;
  is_redoing_ = false;
  repairs_.begin(task);
  run_under(task);
  if (std::exchange(may_have_doubts_, false)) clear_doubts();
}

void DeviceGrid::run_under(const render::Task& task) {
  running_ = task;
  const Kernel before = std::exchange(kernel_, services_.kernel_for(task));
  if (kernel_.formula && kernel_.formula != before.formula && !kernel_.formula->uniforms.empty()) {
    uniforms_ = services_.device.make_buffer(kernel_.formula->uniforms.size());
    uniforms_->write(kernel_.formula->uniforms, 0);
  }
  states_.reserve(kernel_.formula ? kernel_.formula->state_bytes : kSavedPointBytes);
  channels_.reserve(kernel_.tally, services_.max_buffer_bytes);
  skip_tallies_ = !task.skip_tallies ? nullptr : services_.skip_tallies.find_or_make(task.skip_tallies, [&] {
    return upload(*task.skip_tallies, services_.device, services_.max_buffer_bytes);
  });
  reference_.reset();
  if (!task.reference) return;
  reference_ = services_.references.find_or_make(
      task.reference, [&] { return upload(*task.reference, services_.device, services_.pool); });
}

void DeviceGrid::begin(const render::Task& task) {
  adopt(task);
  first_resumable_count_ = 0;
  needs_clearing_ = true;
}

void DeviceGrid::begin_shifted(const render::Task& task, int dx, int dy) {
  adopt(task);
  first_resumable_count_ = 0;
  if (!spare_samples_) spare_samples_ = services_.device.make_buffer(size_.area() * sizeof(scene::Sample));
  launch(services_.device, {.mover = "devices/shift.h"}, task,
         {.lattice = {0, 0, size_.width, size_.height}, .shift = {dx, dy}},
         {.samples = &sample_buffer(),
          .scratch = spare_samples_.get(),
          .planes = channels_.planes(),
          .saved_tallies = channels_.tallies()});
  std::swap(samples_, spare_samples_);
  if (!channel_set().empty()) channels_.swap();
}

void DeviceGrid::raise_limit(const render::Task& task) {
  if (task.reference != task_.reference)
    first_resumable_count_ = std::max(first_resumable_count_, task_.highest_count() + 1);
  adopt(task);
}

// The parts' samples start from the ring, since a launch for each part would take longer than its work.
void DeviceGrid::enqueue_parts(std::span<const Region> parts) {
  for (const Region& part : parts) {
    const std::size_t start = listed_.size();
    listed_.resize(start + part.size().area());
    std::uint32_t* next = &listed_[start];
    // By columns, so that threads in step have samples that lie together.
    for (int x = part.x; x < part.x + part.width; ++x) {
      for (int y = part.y; y < part.y + part.height; ++y) *next++ = y * size_.width + x;
    }
  }
  feed_ring();
}

// Only while it is empty.
void DeviceGrid::feed_ring() {
  const std::span fresh = std::span(listed_).subspan(fed_, std::min(listed_.size() - fed_, room()));
  fed_ += fresh.size();
  ring_head_ = 0;
  ring_tail_ = static_cast<std::uint32_t>(fresh.size());
  ring_->write(std::as_bytes(fresh), 0);
  counters_->write(std::as_bytes(std::span(&ring_tail_, 1)), 0);
}

double DeviceGrid::fraction_done() const {
  if (is_redoing_) return 1;
  if (listed_.empty()) return queue_.fraction_done(in_ring());
  return static_cast<double>(fed_ - in_ring()) / static_cast<double>(listed_.size());
}

bool DeviceGrid::advance(double seconds) {
  const Stopwatch stopwatch;
  const double launch_seconds = std::clamp(seconds, kMinLaunchSeconds, kMaxLaunchSeconds);
  const auto has_work = [&] { return in_ring() > 0 || !queue_.wave_is_taken() || queue_.start_next_wave(); };
  do {
    if (has_work()) {
      run_slice(launch_seconds);
      if (in_ring() == 0 && fed_ < listed_.size()) feed_ring();
    }
    if (is_redoing_ && in_ring() == 0) {
      is_redoing_ = false;
      listed_.clear();
      fed_ = 0;
      run_under(task_);
    }
    if (!has_work() && repairs_.advance(seconds / 2 - stopwatch.seconds())) return true;
  } while (stopwatch.seconds() < seconds / 2);
  return false;
}

void DeviceGrid::clear_doubts() {
  const std::uint32_t none = 0;
  counters_->write(std::as_bytes(std::span(&none, 1)), COUNTER_DOUBTS * sizeof none);
}

std::vector<std::uint32_t> DeviceGrid::doubtful_samples() {
  if (!may_have_doubts_) return {};
  const std::uint32_t count = services_.device.read_counter(*counters_, COUNTER_DOUBTS);
  may_have_doubts_ = false;
  if (count == 0) return {};
  std::vector<std::uint32_t> words;
  if (count <= LISTED_DOUBTS(size_.area())) {
    words.resize(COUNTERS + count);
    counters_->read(std::as_writable_bytes(std::span(words)));
  }
  clear_doubts();
  if (count > LISTED_DOUBTS(size_.area())) return doubtful_among(samples());
  // Each pass over a sample tries it again, and lists it again.
  std::vector<bool> is_listed(size_.area());
  words.erase(words.begin(), words.begin() + COUNTERS);
  std::erase_if(words, [&](std::uint32_t index) {
    const bool is_repeat = is_listed[index];
    is_listed[index] = true;
    return is_repeat;
  });
  return words;
}

bool DeviceGrid::would_redo(std::size_t samples) const {
  // Fewer would leave most of a GPU idle, and a new kernel may have to be built for them.
  constexpr std::size_t kFewestSamples = 32768;
  return samples > kFewestSamples;
}

void DeviceGrid::put(const Repaired& repaired) {
  const std::size_t count = repaired.indices.size();
  std::vector<std::uint32_t> words;
  for (std::size_t each = 0; each < count; ++each) {
    words.insert(words.end(),
                 {repaired.indices[each], repaired.samples[each].low, repaired.samples[each].high});
    for (std::size_t place = each; place < repaired.planes.size(); place += count)
      words.push_back(std::bit_cast<std::uint32_t>(repaired.planes[place]));
  }
  const auto buffer = services_.device.make_buffer(std::span(words).size_bytes());
  buffer->write(std::as_bytes(std::span(words)), 0);
  launch(services_.device, {.mover = "devices/put.h"}, task_, {.queued = static_cast<std::uint32_t>(count)},
         {.samples = &sample_buffer(), .ring = buffer.get(), .planes = channels_.planes()});
  services_.device.wait();
  host_samples_are_current_ = host_planes_are_current_ = false;
}

// The states of these samples replace those of all others.
void DeviceGrid::redo(const render::Task& task, std::span<const std::uint32_t> samples) {
  first_resumable_count_ = task_.limit + 1;
  is_redoing_ = true;
  run_under(task);
  listed_.assign(samples.begin(), samples.end());
  fed_ = 0;
  feed_ring();
}

// New samples come first, so that slow ones do not hold up the picture.
Slice DeviceGrid::next_slice(double seconds) {
  const Kernel& kernel = kernel_;
  std::size_t threads = services_.pacer.max_threads(kernel, task_.limit, seconds);
  const bool is_by_ring = states_.is_by_ring();
  const bool has_room =
      !is_redoing_ && (!is_by_ring || room() >= std::min(threads, states_.most_under_way() / 2));
  if (is_by_ring && has_room) threads = std::min(threads, room());
  const std::size_t columns =
      std::min({threads / GROUP_ROWS, static_cast<std::size_t>(size_.width), kMaxLaunchSide});
  const std::size_t rows = std::min(threads / columns / GROUP_ROWS * GROUP_ROWS, kMaxLaunchSide);
  Slice slice{.ring_head = ring_head_,
              .ring_size = ring_size_,
              .state_slots = states_.slots(),
              .saves_by_ring = is_by_ring};
  if (const auto lattice =
          has_room ? queue_.take({static_cast<int>(columns), static_cast<int>(rows)}) : std::nullopt) {
    slice.lattice = *lattice;
    slice.first_resumable_count =
        is_by_ring ? std::numeric_limits<std::uint64_t>::max() : first_resumable_count_;
    slice.fresh = needs_clearing_ && lattice->size() == size_.area();
  } else {
    slice.queued = static_cast<std::uint32_t>(std::min<std::size_t>(in_ring(), threads));
    // The last few take their own ways along the orbit, and each would wait for all that run in step with it.
    if (!kernel.is_plain()) slice.spread = std::min<int>(5, std::bit_width(threads / 512 / slice.queued));
    ring_head_ += slice.queued;
    if (++ring_launches_ == kLaunchesBeforeWatching &&
        task_.circuit_tolerance_exponent() > kZeroExponent / 2) {
      circuit_watches_ = services_.device.make_buffer(size_.area() * kSavedPointBytes);
      circuit_watches_->fill_with_zeros();
    }
  }
  slice.watches_circuits = circuit_watches_ != nullptr;
  slice.budget = services_.pacer.budget(kernel, slice.threads(), seconds);
  return slice;
}

void DeviceGrid::run_slice(double seconds) {
  const Kernel& kernel = kernel_;
  const Slice slice = next_slice(seconds);
  if (slice.fresh) needs_clearing_ = false;
  may_have_doubts_ |= running_.program && running_.program->can_doubt;
  host_samples_are_current_ = host_planes_are_current_ = false;
  const Stopwatch stopwatch;
  launch(services_.device, kernel, running_, slice,
         {.samples = &sample_buffer(),
          .saved = kernel.formula ? nullptr : states_.buffer(),
          .scratch = kernel.formula ? states_.buffer() : circuit_watches_.get(),
          .ring = ring_.get(),
          .counters = counters_.get(),
          .orbit = reference_ ? reference_->orbit.get() : nullptr,
          .skips = reference_ ? reference_->skips.get() : nullptr,
          .planes = channels_.planes(),
          .saved_tallies = channels_.tallies(),
          .skip_tallies = skip_tallies_ ? skip_tallies_->words.get() : nullptr,
          .uniforms = uniforms_.get()});
  if (kernel.is_plain() && slice.budget >= task_.limit) {
    services_.device.wait();
  } else {
    ring_tail_ = services_.device.read_counter(*counters_, COUNTER_RING_TAIL);
  }
  services_.pacer.observe(kernel, seconds, stopwatch.seconds());
}

DeviceBuffer& DeviceGrid::sample_buffer() {
  if (std::exchange(needs_clearing_, false)) samples_->fill_with_zeros();
  return *samples_;
}

colour::Statistics DeviceGrid::statistics() {
  const std::optional<colour::Statistics> on_device =
      services_.device.statistics(sample_buffer(), size_.area());
  return on_device ? *on_device : colour::statistics_of(samples(), services_.pool);
}

std::span<const scene::Sample> DeviceGrid::samples() {
  if (!host_samples_) host_samples_ = std::make_unique_for_overwrite<scene::Sample[]>(size_.area());
  const std::span copy(host_samples_.get(), size_.area());
  if (!host_samples_are_current_) sample_buffer().read(std::as_writable_bytes(copy));
  host_samples_are_current_ = true;
  return copy;
}

scene::ChannelPlanes DeviceGrid::channel_planes() {
  host_planes_.resize(channel_set().planes() * size_.area());
  if (!host_planes_are_current_ && !host_planes_.empty())
    channels_.planes()->read(std::as_writable_bytes(std::span(host_planes_)));
  host_planes_are_current_ = true;
  return {channel_set(), host_planes_};
}

}  // namespace mandelscope::devices
