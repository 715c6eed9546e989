#include "engine/devices.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include "engine/engine.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

std::filesystem::path script(const TemporaryFolder& folder, const char* line) {
  std::filesystem::path path = folder / "helper";
  std::ofstream(path) << "#!/bin/sh\n" << line << "\n";
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

TEST(DeviceChoice, TakesAClearlyFasterGpuAndOtherwiseTheFirst) {
  EXPECT_EQ(fastest_of(std::array{2e11, 5e12, 3e11}), 1);
  EXPECT_EQ(fastest_of(std::array{5e12, 5.5e12}), 0);
}

TEST(DeviceChoice, AnOpenClDriverThatCrashesIsPassedOverAndNamed) {
  const TemporaryFolder folder;
  const EngineOptions options{.helper = script(folder, "kill -KILL $$")};
  const DeviceList list = list_devices(options);
  EXPECT_EQ(std::ranges::count(list.devices, BackendKind::OpenCl, &DeviceInfo::backend), 0);
  EXPECT_NE(list.missing.back().find("crashed"), std::string::npos);
  Engine engine(options);
  if (engine.backend().device().is_gpu) GTEST_SKIP() << "OpenCL is not asked beside a strong GPU";
  EXPECT_NE(engine.take_warnings(Precision::Auto).at(0).find("OpenCL"), std::string::npos);
  EXPECT_TRUE(engine.take_warnings(Precision::Auto).empty());
}

TEST(DriverCalls, AnEndlessCompilationCanBeCancelled) {
  const TemporaryFolder folder;
  std::stop_source source;
  const Progress progress{source.get_token(), [&](std::string_view, double) { source.request_stop(); }};
  EXPECT_THROW(compile_apart(script(folder, "exec sleep 1000"), "any", "source", progress), Cancelled);
}

}  // namespace
}  // namespace mandelscope
