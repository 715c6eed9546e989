#pragma once

#include <string_view>

namespace mandelscope::formats {

// Throws an InputError that names the format, if it is one that we know and do not read. Such a file could
// otherwise pass for coordinates or a palette.
void refuse_unread_format(std::string_view bytes, std::string_view text);

}  // namespace mandelscope::formats
