#pragma once

#include <deque>
#include <exception>
#include <string>
#include <vector>

#include "base/stopwatch.hpp"

namespace mandelscope::app {

struct Message {
  std::string text;
  bool is_problem = false;
  bool is_announcement = false;
  Stopwatch age;

  double seconds_left() const;
};

// What the window tells the user for a few seconds. Problems also go to standard error.
class Messages {
 public:
  void inform(std::string text);
  void inform_of(const std::vector<std::string>& notes);
  // The new state after a key, which replaces the last announcement.
  void announce(std::string text);
  void complain(std::string text);
  void drop_expired();
  void clear() { shown_.clear(); }

  // Runs a user's command. If it fails, the reason is shown and the result is false.
  template <typename Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      complain(error.what());
      return false;
    }
  }

  const std::deque<Message>& shown() const { return shown_; }

 private:
  void add(Message message);

  std::deque<Message> shown_;
};

}  // namespace mandelscope::app
