#pragma once

#include <optional>

namespace mandelscope {

// The width of the terminal that shows standard error; nothing if that is a file or a pipe.
std::optional<int> error_terminal_columns();

// Holds the place of any standard stream that is closed, or else the next file opened would receive what is
// printed. Printing a result to a closed output still fails.
void reserve_standard_streams();

}  // namespace mandelscope
