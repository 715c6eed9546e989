#include "cli/program.hpp"
#include "engine/driver_calls.hpp"

int main(int count, char** words) {
  const std::span<const char* const> arguments(words + 1, words + count);
  if (const auto status = mandelscope::run_driver_call(arguments)) return *status;
  return mandelscope::run_command_line(arguments);
}
