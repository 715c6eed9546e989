#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

namespace mandelscope {

struct DeviceList {
  std::vector<DeviceInfo> devices;   // in the order that `auto` tries them
  std::vector<std::string> missing;  // for each back end with no device, the reason
};

DeviceList list_devices();

// Opens devices one after another, the fastest kind first. It loads no driver that it does not get to.
class DeviceSearch {
 public:
  // `device` counts among the devices of a named back end, or along list_devices() for `auto`.
  DeviceSearch(BackendKind backend, std::optional<int> device, bool doubles);

  // Null once there is none left.
  std::unique_ptr<Backend> open_next(ThreadPool& pool);
  // Why the last device or driver that failed did so.
  const std::string& last_failure() const { return last_failure_; }

 private:
  struct Stage {
    BackendKind backend;
    bool gpu;
  };
  static std::vector<Stage> stages_for(BackendKind backend);
  friend DeviceList list_devices();

  int count_devices(BackendKind backend);
  std::unique_ptr<Backend> open_if_fitting(const Stage& stage, int index, ThreadPool& pool) const;

  std::vector<Stage> stages_;
  std::optional<int> only_index_;
  bool doubles_;
  std::size_t stage_ = 0;
  int index_ = 0;
  std::string last_failure_;
};

}  // namespace mandelscope
