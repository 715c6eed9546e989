#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/field.hpp"

// A file with no iteration limit has its program's usual one. But if it gives one under a key that is not
// read, the usual one would leave a deep view black, so the limit is then automatic.
namespace mandelscope::formats {

// Whether a file that lacks its format's own key for the limit has another such key. If so, it adds a note.
bool has_unread_limit(const Fields& fields, std::vector<std::string>& notes);

// The limit under that key, or else the usual one, or none for automatic.
std::optional<std::uint64_t> read_limit(const Fields& fields, std::string_view key, std::string_view usual,
                                        std::vector<std::string>& notes);

}  // namespace mandelscope::formats
