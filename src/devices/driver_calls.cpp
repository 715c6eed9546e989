#include "devices/driver_calls.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <thread>

#include "devices/opencl/opencl_backend.hpp"
#include "gl/context.hpp"
#include "gl/program.hpp"
#include "platform/process.hpp"

namespace mandelscope::devices {
namespace {

constexpr std::string_view kSurveyCall = "--driver-call=survey-opencl";
constexpr std::string_view kCompileCall = "--driver-call=compile";
// No driver's own exit() is likely to give it.
constexpr int kNothingFound = 77;

int compile_on(std::string_view renderer) {
  const std::string source(std::istreambuf_iterator<char>(std::cin), {});
  for (int index = 0; index < gl::Context::device_count(); ++index) {
    try {
      const gl::Context context(index);
      if (context.device().name != renderer) continue;
      gl::Program::compute(context.api(), source);
      return 0;
    } catch (const DeviceFailure&) {
      continue;  // the caller then meets the fault itself, and reports it
    }
  }
  return kNothingFound;
}

}  // namespace

std::optional<int> run_driver_call(std::span<const char* const> words) {
  try {
    if (words.size() == 2 && words[0] == kCompileCall) return compile_on(words[1]);
    if (words.size() != 1 || words[0] != kSurveyCall) return std::nullopt;
    return std::ranges::any_of(opencl_devices(), &render::DeviceInfo::is_gpu) ? 0 : kNothingFound;
  } catch (const DeviceFailure&) {
    return kNothingFound;
  }
}

OpenClSurvey survey_opencl(const std::filesystem::path& helper) {
  const int status = run_program({helper.string(), std::string(kSurveyCall)}).status;
  if (status == 0) return OpenClSurvey::HasGpu;
  return status == kNothingFound ? OpenClSurvey::NoGpu : OpenClSurvey::Crashed;
}

void compile_apart(const std::filesystem::path& helper, const std::string& renderer,
                   const std::string& source, const Progress& progress) {
  ChildProcess child({helper.string(), std::string(kCompileCall), renderer});
  child.write(source, progress.stop);
  for (child.close_input(); !child.has_ended(); std::this_thread::sleep_for(std::chrono::milliseconds(20)))
    progress.report("compiling emulated doubles", 0);
}

}  // namespace mandelscope::devices
