#include "formats/images/png_chunks.hpp"

#include <isa-l/crc.h>

namespace mandelscope::formats {

std::string big_endian(std::uint32_t value) {
  return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk = big_endian(data.size());
  chunk.reserve(data.size() + 12);
  chunk.append(type).append(data);
  const auto* checked = reinterpret_cast<const unsigned char*>(chunk.data()) + 4;
  chunk += big_endian(crc32_gzip_refl(0, checked, chunk.size() - 4));
  return chunk;
}

std::string png_metadata(std::string_view scene_text) {
  const std::string perceptual_intent(1, '\0');
  std::string chunks = png_chunk("sRGB", perceptual_intent) + png_chunk("gAMA", big_endian(45455));
  // Not under "Comment", which Kalles Fraktaler and Fraktaler 3 would take for their own text.
  if (!scene_text.empty())
    chunks += png_chunk("tEXt", (std::string("Mandelscope") + '\0').append(scene_text));
  return chunks;
}

}  // namespace mandelscope::formats
