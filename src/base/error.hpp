#pragma once

#include <stdexcept>

namespace mandelscope {

// The user's input is wrong or past a limit. The message names the cause. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The machine failed: disk, memory, another program. Exit status 1.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A device is missing or lost, or cannot build a kernel. Another back end may still work.
class DeviceFailure : public Failure {
 public:
  using Failure::Failure;
};

// Work stopped because it was asked to. Exit status 130.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace mandelscope
