#include "platform/process.hpp"

#include "base/error.hpp"

// The parts of ChildProcess that are the same on every system.
namespace mandelscope {

ChildProcess::~ChildProcess() {
  kill();
  reap(true);
}

bool ChildProcess::has_ended() {
  reap(false);
  return result_.has_value();
}

ProcessResult ChildProcess::wait(const std::stop_token& stop) {
  close_input();
  while (!has_ended()) {
    if (stop.stop_requested()) throw Cancelled();
    pause();
  }
  return {result_->status, contents_of(output_), contents_of(errors_), result_->used};
}

}  // namespace mandelscope
