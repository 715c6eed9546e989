#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/thread_pool.hpp"
#include "devices/driver_calls.hpp"
#include "devices/options.hpp"
#include "gl/devices.hpp"

namespace mandelscope::devices {

struct DeviceList {
  std::vector<render::DeviceInfo> devices;  // GPUs first
  std::vector<std::string> missing;         // for each back end with no device, the reason
};

// Opens each device briefly. Of the options, only the display and the helper count.
DeviceList list_devices(const EngineOptions& options = {});

// Which of some GPUs to use. A later one must be clearly faster, so that noise never decides between equals.
std::size_t fastest_of(std::span<const double> speeds);

// Opens devices one after another, the fastest first. It loads no driver that it does not get to.
class DeviceSearch {
 public:
  DeviceSearch(EngineOptions options, ThreadPool& pool);

  // Null once there is none left. Close the last one first.
  std::unique_ptr<render::Backend> open_next();
  // Why the last device or driver that failed did so.
  const std::string& last_failure() const { return last_failure_; }
  // The GPUs that could not be used since the last call, each with the reason.
  std::vector<std::string> take_passed_over() { return std::exchange(passed_over_, {}); }

 private:
  struct Candidate {
    render::BackendKind backend;
    int index = 0;
    bool is_gpu = false;
  };
  struct Stage {
    render::BackendKind backend;
    bool is_gpu;
  };
  static std::deque<Stage> stages_for(render::BackendKind backend);
  friend DeviceList list_devices(const EngineOptions& options);

  std::vector<Candidate> candidates_in(Stage stage);
  std::unique_ptr<render::Backend> try_open(const Candidate& candidate);
  std::unique_ptr<render::Backend> open_fastest(const std::vector<Candidate>& gpus);
  bool may_load_opencl(bool for_gpus);

  EngineOptions options_;
  ThreadPool& pool_;
  std::deque<Stage> stages_;
  std::deque<Candidate> queue_;
  std::vector<int> tried_opencl_;
  std::optional<gl::Devices> gl_devices_;
  std::optional<OpenClSurvey> opencl_survey_;
  std::string last_failure_;
  std::vector<std::string> passed_over_;
};

}  // namespace mandelscope::devices
