#include "viewport/mailbox.hpp"

#include <utility>

namespace mandelscope::viewport {

void Mailbox::order(const std::function<void(Orders&)>& change) {
  const std::scoped_lock lock(mutex_);
  change(orders_);
  if (!waiting_) waiting_ = Stopwatch();
  ordered_.notify_all();
}

ViewportNews Mailbox::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {.status = news_.status});
}

Mailbox::Orders Mailbox::await_orders() {
  std::unique_lock lock(mutex_);
  ordered_.wait(lock, [&] { return waiting_.has_value(); });
  waiting_.reset();
  return std::exchange(orders_, {});
}

bool Mailbox::is_superseded(double patience) {
  const std::scoped_lock lock(mutex_);
  return waiting_ && (orders_.halt || orders_.quit || orders_.engine || waiting_->seconds() >= patience);
}

std::optional<scene::Precision> Mailbox::waiting_precision() {
  const std::scoped_lock lock(mutex_);
  return orders_.request ? std::optional(orders_.request->scene.precision) : std::nullopt;
}

void Mailbox::sleep(double seconds) {
  std::unique_lock lock(mutex_);
  if (ordered_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return waiting_.has_value(); })) {
    throw Cancelled();
  }
}

void Mailbox::post(const std::function<void(ViewportNews&)>& change) {
  // A window that is minimised or busy takes no pictures, and they must not pile up.
  constexpr std::size_t kMaxWaitingPictures = 4;
  {
    const std::scoped_lock lock(mutex_);
    change(news_);
    if (news_.pictures.size() > kMaxWaitingPictures) news_.pictures.erase(news_.pictures.begin());
  }
  if (on_news_) on_news_();
}

Phase Mailbox::exchange_phase(Phase phase) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_.status.phase, phase);
}

void Mailbox::set_orbit_steps(std::uint64_t steps) {
  const std::scoped_lock lock(mutex_);
  news_.status.orbit_steps = steps;
}

void Mailbox::set_fraction(double fraction) {
  const std::scoped_lock lock(mutex_);
  news_.status.fraction = fraction;
}

}  // namespace mandelscope::viewport
