#include "devices/gpu/pacer.hpp"

#include <algorithm>
#include <cstdint>

#include "base/stopwatch.hpp"
#include "colour/channels/tally_plan.hpp"
#include "devices/gpu/launch.hpp"

namespace mandelscope::devices {
namespace {

constexpr double kUsefulBudget = 1024;
constexpr double kMinBudget = 64;
// One thread, with the device to itself.
constexpr double kLoneStepsPerSecond = 1e8;
// Keeps a shader under llvmpipe's silent cap of 65535 loop passes.
constexpr double kMaxCpuBudget = 32768;
constexpr double kMeasuringSeconds = 0.001;

}  // namespace

// The cost of a kernel's step, in plain float steps, with about one for each word of a tally. A CPU gathers
// every load lane by lane.
double Pacer::step_cost(const Kernel& kernel) {
  const auto tally = static_cast<double>(colour::tally_words(kernel.tally.bits));
  if (kernel.formula) {
    // A plain step has four operations. On a CPU it is also in wider vectors.
    const double doubles =
        kernel.has_doubles()
            ? std::max(1.0, rate({render::Method::PlainFloat}) / rate({render::Method::PlainDouble}))
            : 1;
    return doubles * (1 + kernel.formula->step_cost / (is_gpu_ ? 4 : 1)) + tally;
  }
  if (kernel.has_doubles() && emulates_doubles_)
    return std::max(1.0, rate({render::Method::PlainFloat}) / rate(kernel));
  return (kernel.is_plain() ? 1 : is_gpu_ ? 5 : 24) + tally;
}

double Pacer::rate(const Kernel& kernel) {
  double& known = speeds_[kernel].rate;
  if (known == 0)
    known =
        !kernel.can_use_vectors() ? rate({render::Method::PlainFloat}) / step_cost(kernel) : measure(kernel);
  return known / speeds_[kernel].slowdown;
}

// Times a kernel on the point zero, which never escapes.
double Pacer::measure(const Kernel& kernel) {
  const Size size = is_gpu_ ? Size{512, 512} : Size{128, 64};
  const auto samples = device_.make_buffer(size.area() * sizeof(scene::Sample));
  const auto saved = device_.make_buffer(size.area() * kSavedPointBytes);
  render::Task task{.framing = render::Framing::whole(size), .shortcuts = false, .axes = glm::dmat2(0.0)};
  const auto seconds_for = [&](std::uint32_t steps) {
    task.limit = steps;
    const Stopwatch stopwatch;
    launch(device_, kernel, task,
           {.lattice = {0, 0, size.width, size.height}, .budget = steps, .fresh = true},
           {.samples = samples.get(), .saved = saved.get()});
    device_.wait();
    return stopwatch.seconds();
  };
  seconds_for(1);
  std::uint32_t steps = kernel.has_doubles() && emulates_doubles_ ? 8 : 128;
  // Only a second slow run shows that the first was not held up by something else.
  const auto best_seconds = [&] {
    const double first = seconds_for(steps);
    return first < kMeasuringSeconds ? first : std::min(first, seconds_for(steps));
  };
  double seconds = best_seconds();
  for (; seconds < kMeasuringSeconds && steps < kMaxCpuBudget; seconds = best_seconds()) steps *= 4;
  return static_cast<double>(size.area()) * steps / seconds;
}

std::size_t Pacer::max_threads(const Kernel& kernel, std::uint64_t limit, double seconds) {
  const double useful = std::min(static_cast<double>(limit) + kMinBudget, kUsefulBudget);
  return static_cast<std::size_t>(std::clamp(rate(kernel) * seconds / useful, 2.0 * GROUP_SIZE, 0x1p30));
}

std::uint32_t Pacer::budget(const Kernel& kernel, std::size_t threads, double seconds) {
  const double lone = kLoneStepsPerSecond / step_cost(kernel) / speeds_[kernel].slowdown;
  const double steps = seconds * std::min(rate(kernel) / static_cast<double>(threads), lone);
  const double most = is_gpu_ ? 0x1p30 : kMaxCpuBudget / (!kernel.is_plain() ? 4 : 1);
  return static_cast<std::uint32_t>(std::clamp(steps, kMinBudget, most));
}

void Pacer::observe(const Kernel& kernel, double planned_seconds, double seconds) {
  double& slowdown = speeds_[kernel].slowdown;
  const double overrun = seconds / planned_seconds;
  if (overrun > 1.5) slowdown = std::min(slowdown * std::min(overrun, 2.0), 16.0);
  if (overrun < 0.5) slowdown = std::max(slowdown / 1.25, 1.0);
}

}  // namespace mandelscope::devices
