#pragma once

#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "app/messages.hpp"
#include "base/progress.hpp"
#include "base/time_left.hpp"

namespace mandelscope::app {

// Slow work on a thread of its own.
class Job {
 public:
  enum class Kind {
    Quiet,       // too short to show, and always finished, even on quitting
    Background,  // not shown, and dropped on quitting
    Search,      // Escape cancels it
    Export,      // quitting asks first
  };
  // Runs on the window's thread once the work has succeeded.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(const Progress&)>;

  struct State {
    std::string stage;
    double fraction = 0;
    std::optional<double> seconds_left;  // of the stage
    std::string count_words;             // instead of both, where the stage's end is unknown
  };

  Job(Kind kind, std::string title, Work work, std::function<void()> on_end);

  Kind kind() const { return kind_; }
  const std::string& title() const { return title_; }
  State state() const;
  // The warnings that the work has given since the last call.
  std::vector<std::string> take_warnings();
  void cancel() { thread_.request_stop(); }
  bool has_ended() const;
  void wait() const { result_.wait(); }
  // Rethrows what the work threw.
  Finish take_result() { return result_.get(); }

 private:
  void count(std::string_view stage, std::uint64_t done, std::string_view unit);
  void warn(std::string_view warning);
  void note(std::string_view stage, double fraction);

  Kind kind_;
  std::string title_;
  mutable std::mutex mutex_;
  State state_;
  std::vector<std::string> warnings_;
  TimeLeft time_left_;
  StepCounter counter_;
  std::future<Finish> result_;
  std::jthread thread_;
};

class Jobs {
 public:
  // `wake` is called on a job's thread when it ends.
  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(Job::Kind kind, std::string title, Job::Work work);
  // Tells of new warnings, finishes the jobs that have ended, and tells of those that failed.
  void collect(Messages& messages);
  bool has(Job::Kind kind) const;
  void cancel(Job::Kind kind);
  // Cancels them all, and waits.
  void stop_all();

  std::list<Job>& running() { return running_; }
  bool is_empty() const { return running_.empty(); }

 private:
  std::function<void()> wake_;
  std::list<Job> running_;
};

}  // namespace mandelscope::app
