#pragma once

#include <optional>

namespace mandelscope {

// The width of the terminal that shows standard error; nothing if that is a file or a pipe.
std::optional<int> error_terminal_columns();

}  // namespace mandelscope
