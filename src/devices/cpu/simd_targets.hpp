#pragma once

#include <string>
#include <vector>

namespace mandelscope::devices {

// The instruction sets that both this build and this processor have, the one in use first.
std::vector<std::string> simd_targets();

// Makes the whole process use one of them while it lives. For tests and benchmarks, with no render running.
class SimdTargetOverride {
 public:
  explicit SimdTargetOverride(const std::string& target);
  SimdTargetOverride(const SimdTargetOverride&) = delete;
  SimdTargetOverride& operator=(const SimdTargetOverride&) = delete;
  ~SimdTargetOverride();
};

}  // namespace mandelscope::devices
