#include "output/fallback.hpp"

#include <fmt/core.h>

namespace mandelscope {

void with_fallback(Engine& engine, Effort& effort, const std::function<void()>& work) {
  while (true) {
    try {
      work();
      return;
    } catch (const DeviceFailure& failure) {
      if (!engine.fall_back()) throw;
      effort.warn_once(fmt::format("{}; falling back to {}", failure.what(), engine.backend().device().name));
    }
  }
}

}  // namespace mandelscope
