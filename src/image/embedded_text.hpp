#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace mandelscope {

inline constexpr std::size_t kMaxEmbeddedBytes = std::size_t{16} << 20;

// The comments and other texts in a PNG, JPEG or OpenEXR file, without decoding its pixels; nothing if the
// stream, which must be seekable, is none of these. Throws InputError for damage and past the limit above.
std::optional<std::vector<std::string>> read_embedded_texts(std::istream& picture);

}  // namespace mandelscope
