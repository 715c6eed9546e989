#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "base/stopwatch.hpp"
#include "devices/engine.hpp"
#include "viewport/request.hpp"

namespace mandelscope::viewport {

// All that the window's thread and the worker share. The newest order replaces any that still waits.
class Mailbox {
 public:
  struct Orders {
    std::optional<DrawRequest> request;
    std::uint64_t number = 0;  // of the request
    std::optional<devices::EngineOptions> engine;
    bool halt = false;
    bool wants_snapshot = false;
    bool quit = false;
  };

  // `on_news` is called on the worker's thread.
  explicit Mailbox(std::function<void()> on_news) : on_news_(std::move(on_news)) {}

  // For the window's thread.
  void order(const std::function<void(Orders&)>& change);
  ViewportNews take_news();

  // For the worker.
  Orders await_orders();
  // Whether a new request has waited `patience` seconds, or any other order waits.
  bool is_superseded(double patience);
  void throw_if_superseded(double patience) {
    if (is_superseded(patience)) throw Cancelled();
  }
  // The precision of the request that waits, if one does.
  std::optional<scene::Precision> waiting_precision();
  // Ends early, by throwing Cancelled, when an order arrives.
  void sleep(double seconds);
  void post(const std::function<void(ViewportNews&)>& change);
  // Reports progress without waking the window, which polls while there is work.
  void set_fraction(double fraction);
  void set_orbit_steps(std::uint64_t steps);
  // Does not wake the window either. Returns the phase before.
  Phase exchange_phase(Phase phase);

 private:
  std::function<void()> on_news_;
  std::mutex mutex_;
  std::condition_variable ordered_;
  Orders orders_;
  std::optional<Stopwatch> waiting_;  // since the oldest order not yet taken
  ViewportNews news_;
};

}  // namespace mandelscope::viewport
