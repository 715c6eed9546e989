#include <vector>

#include "cli/program.hpp"
#include "devices/driver_calls.hpp"
#include "platform/terminal.hpp"

int main(int count, char** words) {
  const std::vector<std::string> texts = mandelscope::program_arguments(count, words);
  std::vector<const char*> arguments;
  arguments.reserve(texts.size());
  for (const std::string& text : texts) arguments.push_back(text.c_str());
  if (const auto status = mandelscope::devices::run_driver_call(arguments)) return *status;
  return mandelscope::cli::run_command_line(arguments);
}
