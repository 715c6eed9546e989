#include "platform/process.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "platform/shared_library.hpp"

namespace mandelscope {
namespace {

TEST(Process, PassesArgumentsAsTheyAre) {
  EXPECT_EQ(run_program({"printf", "%s|", "a b", "$HOME", "*"}).output, "a b|$HOME|*|");
}

TEST(Process, ReportsStatusErrorsAndUse) {
  const ProcessResult result = run_program({"sh", "-c", "echo $GREETING $PWD >&2; exit 3"},
                                           {.environment = {"GREETING=hi"}, .folder = "/"});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.errors, "hi /\n");
  EXPECT_GT(result.used.peak_bytes, 0U);
}

TEST(Process, LargeInputAndOutputDoNotDeadlock) {
  const std::string text(4 << 20, 'x');
  ChildProcess cat({"cat"});
  EXPECT_TRUE(cat.write(text));
  EXPECT_TRUE(cat.wait().output == text);
}

TEST(Process, WritingToAChildThatEndedFails) {
  EXPECT_FALSE(ChildProcess({"true"}).write(std::string(4 << 20, 'x')));
}

TEST(Process, CanBeCancelledAndKilled) {
  ChildProcess sleeper({"sleep", "1000"});
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(sleeper.wait(stop.get_token()), Cancelled);
  sleeper.kill();
  EXPECT_EQ(sleeper.wait().status, 128 + 9);
}

TEST(Process, AMissingProgramIsAFailure) {
  EXPECT_TRUE(find_program("sh"));
  EXPECT_FALSE(find_program("no-such-program"));
  EXPECT_THROW(run_program({"no-such-program"}), Failure);
}

TEST(SharedLibrary, GivesFunctionsOrSaysWhatIsMissing) {
  const SharedLibrary maths("libm.so.6");
  EXPECT_EQ(maths.get<double (*)(double)>("sqrt")(9), 3);
  EXPECT_THROW(maths.get<void (*)()>("no_such_function"), DeviceFailure);
  EXPECT_THROW(SharedLibrary("libnothing.so.1"), DeviceFailure);
}

}  // namespace
}  // namespace mandelscope
