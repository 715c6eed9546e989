#include "image/deflate.hpp"

#define ZLIB_CONST
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "base/error.hpp"
#include "image/bytes.hpp"

namespace mandelscope {

DeflatedPart deflate_part(std::span<const std::uint8_t> input) {
  struct Compressor {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> scratch;
  };
  const auto compressor = std::make_unique<Compressor>();
  DeflatedPart part{.checksum = isal_adler32(1, input.data(), input.size()), .input_size = input.size()};
  // What does not compress is stored, at five bytes a block.
  part.bytes.resize(input.size() + input.size() / 1024 + 1024);

  isal_zstream& stream = compressor->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = compressor->scratch.data();
  stream.level_buf_size = compressor->scratch.size();
  stream.flush = FULL_FLUSH;  // ends on a whole byte, without ending the stream
  stream.end_of_stream = 0;
  stream.next_in = const_cast<std::uint8_t*>(input.data());
  stream.avail_in = input.size();
  stream.next_out = reinterpret_cast<std::uint8_t*>(part.bytes.data());
  stream.avail_out = part.bytes.size();
  if (isal_deflate_stateless(&stream) != COMP_OK) throw Failure("the picture could not be compressed");
  part.bytes.resize(stream.total_out);
  return part;
}

void ZlibFrame::add(const DeflatedPart& part) {
  checksum_ = adler32_combine(checksum_, part.checksum, static_cast<z_off_t>(part.input_size));
}

std::string ZlibFrame::closing() const {
  const std::string empty_last_block = {'\x03', '\x00'};
  return empty_last_block + big_endian(checksum_, 4);
}

std::string inflate_up_to(std::string_view stream, std::size_t limit) {
  z_stream state{};
  if (inflateInit(&state) != Z_OK) throw Failure("out of memory");
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&state, inflateEnd);
  state.next_in = reinterpret_cast<const Bytef*>(stream.data());
  state.avail_in = stream.size();

  std::string expanded;
  std::array<char, 16384> block{};
  for (int status = Z_OK; status != Z_STREAM_END && expanded.size() <= limit;) {
    state.next_out = reinterpret_cast<Bytef*>(block.data());
    state.avail_out = block.size();
    status = inflate(&state, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError("the picture's compressed text is damaged");
    expanded.append(block.data(), block.size() - state.avail_out);
  }
  return expanded;
}

}  // namespace mandelscope
