#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "base/progress.hpp"

namespace mandelscope::devices {

// Calls into drivers that may abort, or take minutes and not be stopped. A process of its own makes them.

// For main(): the exit status if the words are such a call, and otherwise nothing.
std::optional<int> run_driver_call(std::span<const char* const> words);

enum class OpenClSurvey { HasGpu, NoGpu, Crashed };

OpenClSurvey survey_opencl(const std::filesystem::path& helper);

// Leaves the program's binary in the shader cache, if the driver has binaries. Throws Cancelled.
void compile_apart(const std::filesystem::path& helper, const std::string& renderer,
                   const std::string& source, const Progress& progress);

}  // namespace mandelscope::devices
