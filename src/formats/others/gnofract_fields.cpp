#include "formats/others/gnofract_fields.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "formats/document.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

std::vector<Field> sectioned_fields(std::string_view text) {
  std::vector<Field> fields;
  std::string section;
  bool is_in_block = false;
  for (const auto& [line, number] : lines_of(text)) {
    const std::size_t equals = line.find('=');
    if (is_in_block) {
      is_in_block = line != "]";
      if (is_in_block) fields.back().value.append(line) += '\n';
    } else if (line.starts_with('[')) {
      section =
          same_word(line, "[endsection]") ? "" : std::string(trimmed(line.substr(0, equals), "[] \t")) + ".";
    } else if (equals != std::string_view::npos) {
      const std::string_view value = trimmed(line.substr(equals + 1));
      is_in_block = value == "[";
      fields.push_back({section + std::string(trimmed(line.substr(0, equals), "@ \t")),
                        std::string(is_in_block ? "" : value), number});
      check_value_count(fields.size(), number);
    }
  }
  return fields;
}

// It passes over line ends and padding. Damage shows in the checksum of what the bytes hold.
std::string from_base64(std::string_view text) {
  constexpr std::string_view kValues = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  int count = 0;
  for (const char letter : text) {
    if (!is_one_of(letter, kValues)) continue;
    bits = bits << 6 | static_cast<unsigned>(kValues.find(letter));
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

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
