#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace mandelscope::formats {

enum class Deflating {
  Part,        // of a zlib stream, to be joined to others. It ends on a whole byte, without ending the stream
  ZlibStream,  // a whole one, with its header and checksum
};

// Compresses by ISA-L, which is several times as quick as zlib.
std::string deflated(std::span<const std::uint8_t> input, Deflating form);

}  // namespace mandelscope::formats
