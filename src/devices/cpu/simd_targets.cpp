#include "devices/cpu/simd_targets.hpp"

#include <hwy/targets.h>

#include <bit>

#include "base/error.hpp"

namespace mandelscope::devices {
namespace {

// A build for one target runs it whatever the library finds.
std::vector<std::int64_t> usable_targets() {
  if (std::has_single_bit(std::uint64_t{HWY_TARGETS})) return {HWY_TARGETS};
  return hwy::SupportedAndGeneratedTargets();
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const auto target : usable_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

SimdTargetOverride::SimdTargetOverride(const std::string& target) {
  for (const auto candidate : usable_targets()) {
    if (hwy::TargetName(candidate) != target) continue;
    hwy::SetSupportedTargetsForTest(candidate);
    return;
  }
  throw DeviceFailure("this processor has no " + target);
}

SimdTargetOverride::~SimdTargetOverride() {
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace mandelscope::devices
