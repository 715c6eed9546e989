#pragma once

#include <functional>
#include <thread>

#include "viewport/mailbox.hpp"

namespace mandelscope::viewport {

// Draws the newest requested view on a thread of its own, which owns the Engine. No call but the destructor
// waits for it.
class Viewport {
 public:
  // `on_news` is called on the worker's thread when there is a picture or a new phase.
  // It takes the first of the engines that opens. If none does, the news brings the failure.
  Viewport(std::vector<devices::EngineOptions> engines, std::function<void()> on_news);
  ~Viewport();

  // Returns the number that ViewStatus::request will have.
  std::uint64_t request(DrawRequest request);
  // Stops all work until the next request.
  void halt();
  // If that engine cannot be opened, the old one stays and the news says why.
  void switch_engine(const devices::EngineOptions& options);
  // The news will bring the samples of the next picture that is finished.
  void want_snapshot();

  ViewportNews take_news() { return mailbox_.take_news(); }

 private:
  Mailbox mailbox_;
  std::uint64_t requests_ = 0;
  std::jthread worker_;
};

}  // namespace mandelscope::viewport
