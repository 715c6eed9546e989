#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/stopwatch.hpp"

namespace mandelscope {

// How fast a stage of work has been getting on, in all and of late.
class Tempo {
 public:
  // Takes what is done at that time. Starts afresh for another stage, or one that has begun again.
  void note(std::string_view stage, double done, double seconds);

  // The rate, in units a second. Nothing until the stage has run for long enough to judge.
  std::optional<double> overall() const { return since(first_); }
  std::optional<double> recent() const { return since(older_); }

 private:
  struct Mark {
    double done = 0;
    double seconds = 0;
  };
  std::optional<double> since(Mark mark) const;

  std::string stage_;
  Mark first_;  // a resumed video starts part of the way
  Mark older_;
  Mark newer_;
  Mark latest_;
};

// Estimates the seconds that a stage of work still needs.
class TimeLeft {
 public:
  // Nothing until the stage has run for long enough to judge, nor once it has slowed so much that its pace so
  // far says nothing about the rest.
  std::optional<double> after(std::string_view stage, double fraction) {
    return after(stage, fraction, clock_.seconds());
  }
  std::optional<double> after(std::string_view stage, double fraction, double seconds);

 private:
  Stopwatch clock_;
  Tempo tempo_;
};

// Words for a stage whose end is unknown.
class StepCounter {
 public:
  // Such as "81.2 million steps, 24.0 million a second".
  std::string after(std::string_view stage, std::uint64_t done, std::string_view unit);

 private:
  Stopwatch clock_;
  Tempo tempo_;
};

}  // namespace mandelscope
