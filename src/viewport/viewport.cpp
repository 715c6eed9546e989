#include "viewport/viewport.hpp"

#include <fmt/format.h>

#include "platform/priority.hpp"
#include "render/plan/emulated_doubles.hpp"
#include "viewport/refiner.hpp"

namespace mandelscope::viewport {
namespace {

// The viewport's thread: takes orders, and keeps an engine open whatever happens to its device.
class Worker {
 public:
  explicit Worker(Mailbox& mailbox) : mailbox_(mailbox) {}

  // Throws what the last one threw if none opens.
  void open_first_of(const std::vector<devices::EngineOptions>& choices) {
    for (const devices::EngineOptions& options : choices) {
      try {
        open(options, options);
        wanted_ = options;
        wanted_device_ = engine_->backend().device();
        return;
      } catch (const DeviceFailure& error) {
        if (&options == &choices.back()) throw;
        report(error.what());
      }
    }
  }

  void run() {
    for (Mailbox::Orders orders = mailbox_.await_orders(); !orders.quit; orders = mailbox_.await_orders()) {
      if (orders.request) std::tie(request_, number_) = std::tie(orders.request, orders.number);
      try {
        if (orders.engine) open_first_of({*orders.engine, wanted_});
        wants_snapshot_ |= orders.wants_snapshot;
        if (orders.halt) {
          halt();
        } else if (request_) {
          serve();
        }
      } catch (const Cancelled&) {
        continue;
      } catch (const DeviceFailure& error) {
        report(fmt::format("The device failed: {}", error.what()));
        close();  // the next request opens it again
        halt();
      } catch (const std::exception& error) {
        report(fmt::format("Cannot draw this view: {}", error.what()));
        halt();
      }
    }
  }

 private:
  void close() {
    refiner_.reset();
    engine_.reset();
  }

  void open(const devices::EngineOptions& options, const devices::EngineOptions& for_exports) {
    close();
    engine_.emplace(options);
    opened_ = options;
    for_exports_ = for_exports;
    adopt_device();
  }

  void adopt_device() {
    refiner_.emplace(*engine_, mailbox_);
    precision_ = scene::Precision::Auto;
    warn();
    mailbox_.post([&](ViewportNews& news) {
      news.status.is_open = true;
      news.status.device = engine_->backend().device();
      news.status.engine = for_exports_;
    });
  }

  // A picture past the largest buffer goes to the CPU, and so does one that needs doubles which the device
  // only emulates. It comes back when it can.
  void suit(Size size, const scene::Scene& scene) {
    const std::size_t max_samples = wanted_device_.max_samples_with(scene::channels_of(scene).set);
    const bool is_too_large = size.area() > max_samples;
    devices::EngineOptions suited = wanted_;
    if (is_too_large || render::needs_real_doubles(scene, size, wanted_device_))
      std::tie(suited.backend, suited.device) = std::pair(render::BackendKind::Cpu, std::nullopt);
    if (engine_ && suited == opened_) return;
    if (is_too_large && suited != wanted_) {
      report(fmt::format(
          "{}x{} pixels are more than the {} that one buffer of the device holds; drawing on the CPU",
          size.width, size.height, max_samples));
    }
    // Under Auto, an export finds its own way to the CPU.
    open(suited, wanted_.backend == render::BackendKind::Auto && !wanted_.device ? wanted_ : suited);
  }

  void serve() {
    suit(request_->size, request_->scene);
    const auto draw = [&] {
      if (!refiner_) adopt_device();
      if (std::exchange(precision_, request_->scene.precision) != request_->scene.precision) warn();
      if (std::exchange(wants_snapshot_, false)) refiner_->want_snapshot();
      try {
        refiner_->serve(*request_, number_);
      } catch (const DeviceFailure&) {
        refiner_.reset();
        throw;
      }
    };
    engine_->with_fallback(draw, [&](const std::string& warning) { report(warning); });
  }

  void halt() {
    if (refiner_) refiner_->halt();
    mailbox_.post([&](ViewportNews& news) {
      news.status.request = number_;
      news.status.phase = Phase::Halted;
    });
  }

  void warn() {
    for (const std::string& warning : engine_->take_warnings(precision_)) report(warning);
  }

  void report(const std::string& problem) {
    mailbox_.post([&](ViewportNews& news) { news.problems.push_back(problem); });
  }

  Mailbox& mailbox_;
  devices::EngineOptions wanted_;
  devices::EngineOptions opened_;
  devices::EngineOptions for_exports_;
  render::DeviceInfo wanted_device_;
  std::optional<devices::Engine> engine_;
  std::optional<Refiner> refiner_;
  std::optional<DrawRequest> request_;
  std::uint64_t number_ = 0;
  scene::Precision precision_ = scene::Precision::Auto;  // the last that was warned about
  bool wants_snapshot_ = false;
};

}  // namespace

Viewport::Viewport(std::vector<devices::EngineOptions> engines, std::function<void()> on_news)
    : mailbox_(std::move(on_news)) {
  worker_ = std::jthread([this, engines = std::move(engines)] {
    // The engine's threads inherit this, which leaves the window's thread room on a machine of few cores.
    lower_thread_priority();
    Worker worker(mailbox_);
    try {
      worker.open_first_of(engines);
    } catch (...) {
      return mailbox_.post([](ViewportNews& news) { news.failure = std::current_exception(); });
    }
    worker.run();
  });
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

void Viewport::switch_engine(const devices::EngineOptions& options) {
  mailbox_.order([&](Mailbox::Orders& orders) { orders.engine = options; });
}

void Viewport::want_snapshot() {
  mailbox_.order([](Mailbox::Orders& orders) { orders.wants_snapshot = true; });
}

}  // namespace mandelscope::viewport
