#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace mandelscope::formats {

inline constexpr std::size_t kMaxEmbeddedBytes = std::size_t{16} << 20;

// Whether a file that starts with these bytes (eight are enough) is a PNG, a JPEG or an OpenEXR picture.
bool is_picture(std::string_view start);

using TextTest = std::function<bool(std::string_view text)>;

// The first comment or other text of such a picture that is wanted. Throws InputError for damage and past the
// limit above.
std::optional<std::string> find_embedded_text(std::istream& picture, const TextTest& wanted);

}  // namespace mandelscope::formats
