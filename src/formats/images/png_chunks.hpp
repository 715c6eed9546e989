#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mandelscope::formats {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

std::string big_endian(std::uint32_t value);

// The data with its length, type and checksum.
std::string png_chunk(std::string_view type, std::string_view data);

// The chunks that follow the header in all our PNGs: the colour space and, unless it is empty, the scene.
std::string png_metadata(std::string_view scene_text);

}  // namespace mandelscope::formats
