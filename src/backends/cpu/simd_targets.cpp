#include "backends/cpu/simd_targets.hpp"

#include <hwy/targets.h>

#include "base/error.hpp"

namespace mandelscope {

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

SimdTargetOverride::SimdTargetOverride(const std::string& target) {
  for (const auto candidate : hwy::SupportedAndGeneratedTargets()) {
    if (hwy::TargetName(candidate) != target) continue;
    hwy::SetSupportedTargetsForTest(candidate);
    return;
  }
  throw DeviceFailure("this processor has no " + target);
}

SimdTargetOverride::~SimdTargetOverride() {
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace mandelscope
