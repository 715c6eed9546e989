#pragma once

#include <span>

namespace mandelscope::cli {

// Runs the command in the words after the program's name, and returns its exit status.
int run_command_line(std::span<const char* const> words);

}  // namespace mandelscope::cli
