#pragma once

#include <string>
#include <string_view>
#include <vector>

// The commands and their flags as data. Parsing, --help, the man page and shell completion all read it.
namespace mandelscope::cli {

struct Flag {
  std::string name;   // such as "--zoom"
  std::string value;  // what to call its value; empty for a switch. FILE and FOLDER complete as paths.
  std::string help;
  std::vector<std::string> suggestions;
  std::string short_name;
  bool takes_several = false;  // values in a row, or by being given again
};

struct Command {
  std::string name;     // empty for the window
  std::string operand;  // FILE, FOLDER or empty
  bool needs_operand = false;
  std::string summary;
  std::vector<Flag> flags;
};

// The window comes first.
const std::vector<Command>& commands();

// Such as "mandelscope render [FILE] [flags]".
std::string usage_of(const Command& command);

inline constexpr std::string_view kExitStatusHelp =
    "0 when done, 2 for bad input, 1 for any other failure, 130 when interrupted.";

}  // namespace mandelscope::cli
