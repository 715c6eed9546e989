#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mandelscope::syntax {

// "NAME(SYMMETRY) { BODY }" in a file of formulas, parameters or gradients. The views point into the file's
// text.
struct Entry {
  std::string_view name;  // without a leading "frm:"
  std::string_view text;  // from the name to the closing brace
  std::string_view body;
  bool is_closed = true;     // otherwise it reaches to the next entry, or to the end
  std::string_view heading;  // all between the entry before and the opening brace
  int line = 1;              // of the opening brace
  int indent = 0;            // the characters before the name on that line
  bool is_marked = false;    // with "frm:", as a formula is in a parameter file
};

// Whatever lies between entries is passed over. A block of remarks is an entry with no name or "comment".
// It stops after `most` entries.
std::vector<Entry> entries_of(std::string_view text, std::size_t most = SIZE_MAX);

// Where the next of these letters stands outside any key="quoted value", or else the text's size.
std::size_t find_unquoted(std::string_view text, std::string_view letters, std::size_t from = 0);

}  // namespace mandelscope::syntax
