#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace mandelscope {

// A part of a zlib stream. Parts are compressed apart from each other, so on any number of cores.
struct DeflatedPart {
  std::string bytes;
  std::uint32_t checksum = 0;  // Adler-32 of the input
  std::size_t input_size = 0;
};

DeflatedPart deflate_part(std::span<const std::uint8_t> input);

// What makes a zlib stream of parts: the opening, each part's bytes, and the closing.
class ZlibFrame {
 public:
  static constexpr std::string_view kOpening = "\x78\x01";

  void add(const DeflatedPart& part);
  std::string closing() const;

 private:
  std::uint32_t checksum_ = 1;
};

// Expands a whole zlib stream, but stops once it has more than `limit` bytes. Throws InputError for damage.
std::string inflate_up_to(std::string_view stream, std::size_t limit);

}  // namespace mandelscope
