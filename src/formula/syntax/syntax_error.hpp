#pragma once

#include <string>
#include <string_view>

#include "base/error.hpp"

namespace mandelscope::syntax {

// Its message is "line L, column C of the formula: CAUSE".
class SyntaxError : public InputError {
 public:
  // Both count from 1, and a column is a character.
  SyntaxError(int line, int column, std::string_view cause);
  static SyntaxError at(std::string_view text, std::size_t offset, std::string_view cause);

  int line() const { return line_; }
  int column() const { return column_; }
  std::string_view cause() const;

 private:
  int line_;
  int column_;
};

}  // namespace mandelscope::syntax
