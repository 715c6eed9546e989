#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numeric/decimal.hpp"

namespace mandelscope::syntax {

// Reads a formula's body as Fractint does: in lower case, without comments, and without spaces even inside
// names. A line ends with '\n', unless a backslash continues it.
class Scanner {
 public:
  // The body lies in the text, from whose start errors count their lines.
  Scanner(std::string_view text, std::string_view body);

  // '\0' at the end.
  char peek() const { return letters_[position_]; }
  bool at_end() const { return position_ == letters_.size(); }
  bool take(std::string_view symbol);
  // Empty if no name comes next.
  std::string_view peek_name() const;
  std::optional<Decimal> take_number(bool is_negative = false);
  // Whether a digit comes next, with a digit and a comma before it and no space.
  bool follows_decimal_comma() const;

  std::size_t position() const { return position_; }
  std::size_t offset_of(std::size_t position) const { return offsets_[position]; }  // in the text
  void go_to(std::size_t position) { position_ = position; }

  // Both throw a SyntaxError.
  [[noreturn]] void fail_at(std::size_t position, std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void keep(char letter, std::size_t offset);

  std::string_view text_;
  std::string letters_;
  std::vector<std::size_t> offsets_;  // in the text, of each letter and of the end
  std::size_t position_ = 0;
};

}  // namespace mandelscope::syntax
