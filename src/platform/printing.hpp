#pragma once

#include <string>
#include <string_view>

// All text for the standard streams goes through here, since it may quote files, names and other programs.
namespace mandelscope {

// Valid UTF-8 that cannot steer a terminal. Control characters other than tabs and line ends become escapes
// such as \u001b, which leaves JSON's meaning as it is.
std::string printable(std::string_view text);

// Prints to standard output. Throws Failure if that cannot be written.
void print_result(std::string_view text);

// Prints to standard error, as a line after the program's name.
void print_message(std::string_view message);

}  // namespace mandelscope
