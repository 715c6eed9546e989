#include <gtest/gtest.h>

#include <cstdlib>
#include <future>

#include "gl/context.hpp"
#include "gl/program.hpp"
#include "gl/readback.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::gl {
namespace {

Program answering(const Api& api, int answer) {
  return Program::compute(api, R"(
    layout(local_size_x = 1) in;
    layout(std430, binding = 0) buffer Result { int result; };
    void main() { result = ANSWER; })",
                          {"ANSWER " + std::to_string(answer)});
}

int echo(const Api& api, int answer) {
  Readback result(api, sizeof(int));
  result.bind_storage(0);
  answering(api, answer).dispatch(1);
  result.request();
  return result.wait<int>(1)[0];
}

class Gl : public testing::Test {
 protected:
  Gl() { setenv("XDG_CACHE_HOME", cache_.path().c_str(), 1); }

  TemporaryFolder cache_;
};

TEST_F(Gl, ListsDevicesWithoutDisturbingTheCurrentContext) {
  const Context context;
  const Devices devices = list_devices();
  ASSERT_FALSE(devices.usable.empty()) << devices.reason;
  EXPECT_EQ(devices.usable[0].name, context.device().name);
  EXPECT_GE(devices.usable[0].max_storage_bytes, 1U << 24);
  EXPECT_EQ(echo(context.api(), 1), 1);
}

TEST_F(Gl, RefusesADeviceThatDoesNotExist) {
  EXPECT_THROW(Context{Context::device_count()}, DeviceFailure);
  EXPECT_THROW(Context{-1}, DeviceFailure);
}

TEST_F(Gl, ContextsCoexistOnOneThreadAndOnSeveral) {
  const Context first;
  auto elsewhere = std::async(std::launch::async, [] { return echo(Context().api(), 2); });
  EXPECT_EQ(echo(Context().api(), 3), 3);
  EXPECT_EQ(elsewhere.get(), 2);
  first.make_current();
  EXPECT_EQ(echo(first.api(), 4), 4);
}

TEST_F(Gl, ReadsBackWithoutPersistentMapping) {
  const Context context;
  Api older = context.api();
  older.ARB_buffer_storage = 0;
  EXPECT_EQ(echo(older, 5), 5);
}

TEST_F(Gl, BufferKeepsWhatIsWritten) {
  const Context context;
  Buffer buffer(context.api(), 6, "abcdef");
  std::string text(6, ' ');
  buffer.write("XY", 2, 3);
  buffer.read(text.data(), 6);
  EXPECT_EQ(text, "abcXYf");
  buffer.fill_with_zeros();
  buffer.read(text.data(), 4, 2);
  EXPECT_EQ(text, std::string("\0\0\0\0Yf", 6));
}

TEST_F(Gl, ErrorsBecomeDeviceFailures) {
  const Context context;
  EXPECT_THROW(Program::compute(context.api(), "not a shader"), DeviceFailure);
  EXPECT_NO_THROW(check(context.api(), "resting"));
  if (debug_requested()) return;
  context.api().Enable(GL_RED);
  EXPECT_THROW(check(context.api(), "misbehaving"), DeviceFailure);
}

TEST_F(Gl, DebugModeAbortsOnAnError) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto misbehave = [this] {
    std::filesystem::remove(cache_.path());  // an abort cleans nothing up
    setenv("MANDELSCOPE_GL_DEBUG", "1", 1);
    Context(Profile::Drawing).api().Enable(GL_RED);
  };
  EXPECT_DEATH(misbehave(), "OpenGL error");
}

TEST_F(Gl, ADamagedCacheEntryIsReplaced) {
  const Context context;
  EXPECT_EQ(echo(context.api(), 6), 6);
  if (!std::filesystem::exists(cache_folder() / "gl")) GTEST_SKIP() << "the driver has no program binaries";
  const std::filesystem::path entry = *std::filesystem::directory_iterator(cache_folder() / "gl");
  const std::string intact = read_file(entry, 1 << 24);
  Api no_compiler = context.api();
  no_compiler.CompileShader = [](GLuint) {};
  EXPECT_EQ(echo(no_compiler, 6), 6);

  std::string flipped = intact;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, intact.substr(0, intact.size() / 2), std::string()}) {
    write_file(entry, damaged);
    EXPECT_EQ(echo(context.api(), 6), 6);
    EXPECT_NE(read_file(entry, 1 << 24), damaged);
  }
}

TEST_F(Gl, AnUnwritableCacheIsHarmless) {
  write_file(cache_folder(), "a file where the folder should be");
  EXPECT_EQ(echo(Context().api(), 7), 7);
}

}  // namespace
}  // namespace mandelscope::gl
