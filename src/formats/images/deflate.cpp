#include "formats/images/deflate.hpp"

#include <isa-l/igzip_lib.h>

#include <array>
#include <memory>

#include "base/error.hpp"

namespace mandelscope::formats {

std::string deflated(std::span<const std::uint8_t> input, Deflating form) {
  struct Compressor {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> scratch;
  };
  const auto compressor = std::make_unique<Compressor>();
  // What does not compress is stored, at five bytes a block.
  std::string bytes(input.size() + input.size() / 1024 + 1024, '\0');

  isal_zstream& stream = compressor->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = compressor->scratch.data();
  stream.level_buf_size = compressor->scratch.size();
  stream.flush = form == Deflating::Part ? FULL_FLUSH : NO_FLUSH;
  stream.end_of_stream = form == Deflating::Part ? 0 : 1;
  stream.gzip_flag = form == Deflating::Part ? IGZIP_DEFLATE : IGZIP_ZLIB;
  stream.next_in = const_cast<std::uint8_t*>(input.data());
  stream.avail_in = input.size();
  stream.next_out = reinterpret_cast<std::uint8_t*>(bytes.data());
  stream.avail_out = bytes.size();
  if (isal_deflate_stateless(&stream) != COMP_OK) throw Failure("the picture could not be compressed");
  bytes.resize(stream.total_out);
  return bytes;
}

}  // namespace mandelscope::formats
