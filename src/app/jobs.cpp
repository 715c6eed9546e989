#include "app/jobs.hpp"

#include <algorithm>
#include <utility>

#include "platform/power.hpp"
#include "platform/priority.hpp"

namespace mandelscope::app {

Job::Job(Kind kind, std::string title, Work work, std::function<void()> on_end)
    : kind_(kind), title_(std::move(title)) {
  std::packaged_task<Finish(std::stop_token)> task([this, work = std::move(work)](std::stop_token stop) {
    if (kind_ != Kind::Quiet) lower_thread_priority();
    // Twice, so that an export also gives way to the viewport.
    if (kind_ == Kind::Export) lower_thread_priority();
    std::optional<StayAwake> awake;
    if (kind_ == Kind::Export) awake.emplace();
    return work({std::move(stop), [this](std::string_view stage, double fraction) { note(stage, fraction); },
                 std::bind_front(&Job::count, this), std::bind_front(&Job::warn, this)});
  });
  result_ = task.get_future();
  thread_ = std::jthread([task = std::move(task), on_end = std::move(on_end)](std::stop_token stop) mutable {
    task(std::move(stop));
    if (on_end) on_end();
  });
}

void Job::note(std::string_view stage, double fraction) {
  const std::scoped_lock lock(mutex_);
  state_ = {std::string(stage), fraction, time_left_.after(stage, fraction)};
}

void Job::count(std::string_view stage, std::uint64_t done, std::string_view unit) {
  const std::scoped_lock lock(mutex_);
  state_ = {.stage = std::string(stage), .count_words = counter_.after(stage, done, unit)};
}

void Job::warn(std::string_view warning) {
  const std::scoped_lock lock(mutex_);
  warnings_.emplace_back(warning);
}

std::vector<std::string> Job::take_warnings() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(warnings_, {});
}

Job::State Job::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

bool Job::has_ended() const {
  return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Jobs::stop_all() {
  for (Job& job : running_) job.cancel();
  for (const Job& job : running_) job.wait();
}

void Jobs::start(Job::Kind kind, std::string title, Job::Work work) {
  running_.emplace_back(kind, std::move(title), std::move(work), wake_);
}

void Jobs::collect(Messages& messages) {
  for (auto job = running_.begin(); job != running_.end();) {
    const bool has_ended = job->has_ended();
    for (const std::string& warning : job->take_warnings()) messages.complain(job->title() + ": " + warning);
    if (!has_ended) {
      ++job;
      continue;
    }
    try {
      if (const Job::Finish finish = job->take_result()) finish();
    } catch (const Cancelled&) {
      messages.inform(job->title() + ": cancelled");
    } catch (const std::exception& error) {
      messages.complain(job->title() + ": " + error.what());
    }
    job = running_.erase(job);
  }
}

bool Jobs::has(Job::Kind kind) const {
  return std::ranges::any_of(running_, [&](const Job& job) { return job.kind() == kind; });
}

void Jobs::cancel(Job::Kind kind) {
  for (Job& job : running_) {
    if (job.kind() == kind) job.cancel();
  }
}

}  // namespace mandelscope::app
