#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/progress.hpp"
#include "base/stopwatch.hpp"
#include "base/time_left.hpp"

namespace mandelscope::cli {

// The standard streams: results on the output; progress, warnings and errors on the other. A terminal gets a
// progress bar, and a log gets a line now and then. Quick work shows neither.
class Console {
 public:
  explicit Console(std::stop_token stop);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  const Progress& progress() const { return progress_; }
  double seconds_since_start() const { return clock_.seconds(); }

  // Throws Failure if the output cannot be written.
  void print(std::string_view text);
  void tell(std::string_view message);
  void warn(std::span<const std::string> warnings);

 private:
  void show_progress(std::string_view stage, double fraction);
  void show_count(std::string_view stage, std::uint64_t done, std::string_view unit);
  bool is_due() const;
  void show(const std::string& progress);
  void erase_bar();

  Stopwatch clock_;
  Progress progress_;
  std::optional<int> columns_;
  bool bar_is_shown_ = false;
  double shown_at_ = 0;
  TimeLeft time_left_;
  StepCounter counter_;
};

}  // namespace mandelscope::cli
