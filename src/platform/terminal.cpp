#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

namespace mandelscope {

std::optional<int> error_terminal_columns() {
  constexpr int kUsualColumns = 80;
  winsize size{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : kUsualColumns;
}

}  // namespace mandelscope
