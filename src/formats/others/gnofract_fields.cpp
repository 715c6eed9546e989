#include "formats/others/gnofract_fields.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "formats/document.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/sections.hpp"

namespace mandelscope::formats {
namespace {

std::string unpacked_text(const Field& packed) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  const std::string bytes = from_base64(packed.value);
  const auto text = std::make_unique_for_overwrite<char[]>(kMaxTextBytes);
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(text.get()),
                  .avail_out = kMaxTextBytes};
  const bool is_whole =
      inflateInit2(&stream, kGzipWindow) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) packed.refuse(stream.avail_out == 0 ? "the text is past the limit" : "the text is damaged");
  return plain_text({text.get(), kMaxTextBytes - stream.avail_out});
}

}  // namespace

Fields gnofract_fields(std::string_view text) {
  const Fields outer(sectioned_fields(text));
  std::vector<Field> fields = outer.all();
  if (const Field* packed = outer.find("compressed")) {
    for (Field& field : sectioned_fields(unpacked_text(*packed))) {
      field.line = packed->line;
      fields.push_back(std::move(field));
    }
  }
  return Fields(std::move(fields));
}

}  // namespace mandelscope::formats
