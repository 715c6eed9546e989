#pragma once

#include <cstdint>

#include "base/recently_used.hpp"
#include "devices/gpu/device.hpp"

namespace mandelscope::devices {

// Sizes launches so that they keep to a time even if every sample uses its whole budget. No driver's
// watchdog can then be tripped, whatever the view.
class Pacer {
 public:
  Pacer(Device& device, const render::DeviceInfo& info)
      : device_(device), is_gpu_(info.is_gpu), emulates_doubles_(info.emulates_doubles) {}

  // Steps a second over all samples. Measured on first use.
  double rate(const Kernel& kernel);

  // The most samples to launch, so that each still gets a useful budget.
  std::size_t max_threads(const Kernel& kernel, std::uint64_t limit, double seconds);
  std::uint32_t budget(const Kernel& kernel, std::size_t threads, double seconds);

  // Slows down after a launch that overran, and speeds up again after quick ones.
  void observe(const Kernel& kernel, double planned_seconds, double seconds);

 private:
  struct Speed {
    double rate = 0;
    double slowdown = 1;
  };

  double measure(const Kernel& kernel);
  double step_cost(const Kernel& kernel);

  Device& device_;
  bool is_gpu_;
  bool emulates_doubles_;
  RecentlyUsed<Kernel, Speed> speeds_;
};

}  // namespace mandelscope::devices
