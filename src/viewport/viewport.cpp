#include "viewport/viewport.hpp"

#include <fmt/format.h>

#include <future>

#include "platform/priority.hpp"
#include "viewport/refiner.hpp"

namespace mandelscope {
namespace {

// The viewport's thread: takes orders, and keeps an engine open whatever happens to its device.
class Worker {
 public:
  Worker(const EngineOptions& options, Mailbox& mailbox) : mailbox_(mailbox) { open(options); }

  void run() {
    for (Mailbox::Orders orders = mailbox_.await_orders(); !orders.quit; orders = mailbox_.await_orders()) {
      if (orders.request) std::tie(request_, number_) = std::tie(orders.request, orders.number);
      if (orders.engine) switch_to(*orders.engine);
      if (refiner_ && orders.wants_snapshot) refiner_->want_snapshot();
      if (!refiner_ || orders.halt) {
        halt();
      } else if (request_) {
        serve();
      }
    }
  }

 private:
  void open(const EngineOptions& options) {
    refiner_.reset();
    engine_.emplace(options);
    options_ = options;
    adopt_device();
  }

  void adopt_device() {
    refiner_.emplace(*engine_, mailbox_);
    mailbox_.post([&](ViewportNews& news) {
      news.status.device = engine_->backend().device();
      news.status.engine = options_;
      news.status.seconds = 0;
    });
  }

  void switch_to(const EngineOptions& wanted) {
    for (const EngineOptions& options : {wanted, EngineOptions(options_)}) {
      try {
        return open(options);
      } catch (const std::exception& error) {
        report(fmt::format("Cannot open the {} back end: {}", name_of(options.backend), error.what()));
      }
    }
  }

  void serve() {
    const auto draw = [&] {
      if (!refiner_) adopt_device();
      set_phase(Phase::Drawing);
      try {
        refiner_->serve(*request_);
      } catch (const DeviceFailure&) {
        refiner_.reset();
        throw;
      }
    };
    try {
      return engine_->with_fallback(draw, [&](const std::string& warning) { report(warning); });
    } catch (const Cancelled&) {
      return;
    } catch (const DeviceFailure& error) {
      report(fmt::format("{} failed: {}", engine_->backend().device().name, error.what()));
      switch_to(options_);
    } catch (const std::exception& error) {
      report(fmt::format("Cannot draw this view: {}", error.what()));
    }
    halt();
  }

  void halt() {
    if (refiner_) refiner_->halt();
    set_phase(Phase::Halted);
  }

  void set_phase(Phase phase) {
    mailbox_.post([&](ViewportNews& news) {
      news.status.request = number_;
      news.status.phase = phase;
      news.status.fraction = 0;
    });
  }

  void report(const std::string& problem) {
    mailbox_.post([&](ViewportNews& news) { news.problems.push_back(problem); });
  }

  Mailbox& mailbox_;
  EngineOptions options_;
  std::optional<Engine> engine_;
  std::optional<Refiner> refiner_;
  std::optional<DrawRequest> request_;
  std::uint64_t number_ = 0;
};

}  // namespace

Viewport::Viewport(const EngineOptions& options, std::function<void()> on_news)
    : mailbox_(std::move(on_news)) {
  std::promise<void> opened;
  std::future<void> opening = opened.get_future();
  worker_ = std::jthread([this, options, opened = std::move(opened)]() mutable {
    // The engine's threads inherit this, which leaves the window's thread room on a machine of few cores.
    lower_thread_priority();
    std::optional<Worker> worker;
    try {
      worker.emplace(options, mailbox_);
    } catch (...) {
      return opened.set_exception(std::current_exception());
    }
    opened.set_value();
    worker->run();
  });
  opening.get();
}

Viewport::~Viewport() {
  mailbox_.order([](Mailbox::Orders& orders) { orders.quit = true; });
}

std::uint64_t Viewport::request(DrawRequest request) {
  mailbox_.order([&](Mailbox::Orders& orders) {
    orders.request = std::move(request);
    orders.number = ++requests_;
    orders.halt = false;
  });
  return requests_;
}

void Viewport::halt() {
  mailbox_.order([](Mailbox::Orders& orders) { orders.halt = true; });
}

void Viewport::switch_engine(const EngineOptions& options) {
  mailbox_.order([&](Mailbox::Orders& orders) { orders.engine = options; });
}

void Viewport::want_snapshot() {
  mailbox_.order([](Mailbox::Orders& orders) { orders.wants_snapshot = true; });
}

}  // namespace mandelscope
