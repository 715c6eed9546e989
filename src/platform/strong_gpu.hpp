#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace mandelscope {

using EnvironmentSettings = std::vector<std::pair<std::string, std::string>>;

// What moves OpenGL windows from a laptop's integrated GPU to its discrete one. Empty on any other machine.
EnvironmentSettings strong_gpu_settings(const std::filesystem::path& cards = "/sys/class/drm");

// Puts those in the environment for as long as it lives, unless the user has chosen a GPU there. Make it
// before the window system starts, while no other thread reads the environment.
class StrongGpuPreference {
 public:
  StrongGpuPreference();
  StrongGpuPreference(const StrongGpuPreference&) = delete;
  StrongGpuPreference& operator=(const StrongGpuPreference&) = delete;
  ~StrongGpuPreference();

  bool has_effect() const { return !settings_.empty(); }

 private:
  EnvironmentSettings settings_;
};

}  // namespace mandelscope
