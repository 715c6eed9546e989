#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document.hpp"
#include "formats/field.hpp"
#include "formats/text.hpp"

// Files of entries like `name { key=value ... }`, which Fractint began and Ultra Fractal took over.
namespace mandelscope {

struct Entry {
  std::string name;
  int line = 0;
  std::vector<Line> body;  // without comments
  bool closed = false;
};

// A text with no braces at all is the body of one entry.
std::vector<Entry> entries_of(std::string_view text);

// In order, with lower-case keys. A word without a value, such as `reset` or `gradient:`, is a field too.
std::vector<Field> fields_of(const Entry& entry);

// Reads the entry of that name or, if `wanted` is empty, the first that `read` does not refuse, with
// notes of those that it did.
Document open_entry(const std::vector<Entry>& entries, std::string_view wanted,
                    const std::function<Document(const Entry&)>& read);

}  // namespace mandelscope
