#include "devices/devices.hpp"

#include <gtest/gtest.h>

#include "devices/engine.hpp"
#include "modules.hpp"
#include "platform/environment.hpp"

namespace mandelscope {
namespace {

TEST(DeviceChoice, TakesAClearlyFasterGpuAndOtherwiseTheFirst) {
  EXPECT_EQ(fastest_of(std::array{2e11, 5e12, 3e11}), 1);
  EXPECT_EQ(fastest_of(std::array{5e12, 5.5e12}), 0);
}

TEST(DeviceChoice, AnOpenClDriverThatCrashesIsPassedOverAndNamed) {
  set_environment("CHILD_TASK", "crash");
  const EngineOptions options{.helper = CHILD};
  const DeviceList list = list_devices(options);
  EXPECT_EQ(std::ranges::count(list.devices, BackendKind::OpenCl, &DeviceInfo::backend), 0);
  EXPECT_NE(list.missing.back().find("crashed"), std::string::npos);
  Engine engine(options);
  if (engine.backend().device().is_gpu) GTEST_SKIP() << "OpenCL is not asked beside a strong GPU";
  EXPECT_NE(engine.take_warnings(Precision::Auto).at(0).find("OpenCL"), std::string::npos);
  EXPECT_TRUE(engine.take_warnings(Precision::Auto).empty());
}

TEST(DeviceChoice, WorkThatMayFallBackIsToldOnceOfWhatWasPassedOver) {
  set_environment("CHILD_TASK", "crash");
  for (const bool fails : {false, true}) {
    Engine engine({.helper = CHILD});
    // Beside a strong GPU, OpenCL is asked only once that has failed.
    if (engine.backend().device().is_gpu && !fails) continue;
    int told = 0;
    const auto warn = [&](const std::string& warning) { told += warning.starts_with("passed over OpenCL"); };
    if (fails) {
      EXPECT_THROW(engine.with_fallback([] { throw DeviceFailure("lost"); }, warn), DeviceFailure);
    } else {
      engine.with_fallback([] {}, warn);
      EXPECT_TRUE(engine.take_warnings(Precision::Auto).empty());
    }
    EXPECT_EQ(told, 1);
  }
}

TEST(DriverCalls, AnEndlessCompilationCanBeCancelled) {
  set_environment("CHILD_TASK", "sleep");
  std::stop_source source;
  const Progress progress{source.get_token(), [&](std::string_view, double) { source.request_stop(); }};
  EXPECT_THROW(compile_apart(CHILD, "any", "source", progress), Cancelled);
}

}  // namespace
}  // namespace mandelscope
