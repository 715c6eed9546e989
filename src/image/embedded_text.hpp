#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace mandelscope {

inline constexpr std::size_t kMaxEmbeddedBytes = std::size_t{16} << 20;

// Whether a file that starts with these bytes (eight are enough) is a PNG, a JPEG or an OpenEXR picture.
bool is_picture(std::string_view start);

// The comments and other texts of such a picture, read from the start of a seekable stream without decoding
// its pixels. Throws InputError for damage and past the limit above.
std::vector<std::string> read_embedded_texts(std::istream& picture);

}  // namespace mandelscope
