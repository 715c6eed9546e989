#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <utility>

namespace mandelscope::output {

// Runs one step at a time on another thread, so that a device can render while its last result is written.
// Its destructor waits for the step, so declare it after all that the step uses.
class Background {
 public:
  // Waits for the step before, and rethrows its exception.
  template <typename Step>
  void start(Step&& step) {
    finish();
    step_ = std::async(std::launch::async, std::forward<Step>(step));
  }

  void finish(const std::function<void()>& meanwhile = {}) {
    if (!step_.valid()) return;
    while (meanwhile && step_.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
      meanwhile();
    step_.get();
  }

 private:
  std::future<void> step_;
};

}  // namespace mandelscope::output
