#include "formula/syntax/syntax_error.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace mandelscope::syntax {

SyntaxError::SyntaxError(int line, int column, std::string_view cause)
    : InputError(fmt::format("line {}, column {} of the formula: {}", line, column, cause)),
      line_(line),
      column_(column) {}

SyntaxError SyntaxError::at(std::string_view text, std::size_t offset, std::string_view cause) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
          characters_in(before.substr(before.rfind('\n') + 1)) + 1, cause};
}

std::string_view SyntaxError::cause() const {
  const std::string_view message = what();
  return message.substr(message.find(": ") + 2);
}

}  // namespace mandelscope::syntax
