#pragma once

#include <filesystem>
#include <optional>

#include "render/backend.hpp"

namespace mandelscope::gl {
struct Display;
}  // namespace mandelscope::gl

namespace mandelscope::devices {

struct EngineOptions {
  render::BackendKind backend = render::BackendKind::Auto;
  std::optional<int> device;  // among those of a named back end, or along list_devices() for `auto`
  int threads = 0;            // 0 for one on each core
  bool doubles = true;
  bool shortcuts = true;
  gl::Display* display = nullptr;  // where its pictures will be shown, if anywhere
  // A program that passes its arguments to run_driver_call. With none, drivers are called in this process.
  std::filesystem::path helper;
  std::filesystem::path orbit_folder;  // for orbits that took long; none to keep none

  bool operator==(const EngineOptions&) const = default;
};

}  // namespace mandelscope::devices
