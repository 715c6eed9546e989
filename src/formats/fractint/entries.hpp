#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document.hpp"
#include "formats/text/field.hpp"
#include "formats/text/text.hpp"
#include "formula/syntax/entries.hpp"

// Files of entries like `name { key=value ... }`, which Fractint began and Ultra Fractal took over.
namespace mandelscope::formats {

using syntax::Entry;

// Throws InputError past kMaxValues entries.
std::vector<Entry> limited_entries(std::string_view text);

// The entries of a file of parameters or gradients, whose names may have spaces and may stand above the
// brace. A text with no opening brace is the body of one entry.
std::vector<Entry> parameter_entries(std::string_view text);

// An entry's fields in order, with lower-case keys. A word without a value, such as `reset` or `gradient:`,
// is a field too.
std::vector<Field> fields_of(const Entry& entry);

// Reads the entry of that name or, if `wanted` is empty, the first that `read` does not refuse, with
// notes of those that it did.
Document open_entry(const std::vector<Entry>& entries, std::string_view wanted,
                    const std::function<Document(const Entry&)>& read);

}  // namespace mandelscope::formats
