#include "image/embedded_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "image/bytes.hpp"
#include "image/deflate.hpp"
#include "image/jpeg_markers.hpp"
#include "image/png_chunks.hpp"

namespace mandelscope {
namespace {

constexpr std::string_view kExrMagic = "\x76\x2f\x31\x01";
constexpr std::size_t kBytesPerText = 32;  // so that the limit also bounds the number of texts

[[noreturn]] void refuse_damage() {
  throw InputError("the picture is damaged or cut short");
}

void check_text_size(std::size_t bytes) {
  if (bytes > kMaxEmbeddedBytes) {
    throw InputError(fmt::format("the picture's text is past the limit of {} MiB", kMaxEmbeddedBytes >> 20));
  }
}

class TextFinder {
 public:
  explicit TextFinder(std::istream& in) : in_(in) {}

  // Text may come before or after the pixels. What precedes a cut is still worth having.
  std::vector<std::string> in_png() && {
    skip(kPngSignature.size());
    while (texts_.empty() || in_.peek() != std::istream::traits_type::eof()) {
      const std::size_t length = from_big_endian(take(4));
      const std::string type = take(4);
      if (type == "IEND") break;
      if (type == "tEXt" || type == "zTXt" || type == "iTXt") {
        const std::string data = take(length);
        if (!png_chunk(type, data).ends_with(take(4))) refuse_damage();
        add(png_text(type, data));
      } else {
        skip(length + 4);
      }
    }
    return std::move(texts_);
  }

  std::vector<std::string> in_jpeg() && {
    skip(jpeg::kStart.size());
    std::string text;
    for (std::string marker = take(2); marker != jpeg::kScan && marker != jpeg::kEnd; marker = take(2)) {
      const std::size_t length = from_big_endian(take(2));
      if (marker[0] != '\xff' || length < 2) refuse_damage();
      if (marker != jpeg::kComment) {
        skip(length - 2);
        continue;
      }
      text += take(length - 2);
      check_text_size(text.size());
      if (length - 2 < jpeg::kMaxCommentBytes) add(std::exchange(text, {}));
    }
    add(std::move(text));
    return std::move(texts_);
  }

  std::vector<std::string> in_exr() && {
    skip(kExrMagic.size() + 4);
    while (!take_exr_name().empty()) {
      const std::string type = take_exr_name();
      std::string length = take(4);
      std::reverse(length.begin(), length.end());
      if (type == "string") {
        add(take(from_big_endian(length)));
      } else {
        skip(from_big_endian(length));
      }
    }
    return std::move(texts_);
  }

 private:
  std::string take(std::size_t count) {
    check_text_size(count);
    std::string bytes(count, '\0');
    if (!in_.read(bytes.data(), static_cast<std::streamsize>(count))) refuse_damage();
    return bytes;
  }

  void skip(std::size_t count) { in_.seekg(static_cast<std::streamoff>(count), std::ios::cur); }

  std::string take_exr_name() {
    constexpr std::size_t kLongest = 255;
    std::string name;
    for (char letter = take(1)[0]; letter != '\0'; letter = take(1)[0]) {
      if (name.size() == kLongest) refuse_damage();
      name += letter;
    }
    return name;
  }

  static std::string png_text(std::string_view type, std::string_view data) {
    const auto skip_field = [&data] {
      if (data.find('\0') == std::string_view::npos) refuse_damage();
      data.remove_prefix(data.find('\0') + 1);
    };
    skip_field();  // the keyword
    bool compressed = type == "zTXt";
    if (type == "iTXt") {
      compressed = data.starts_with('\1');
      data.remove_prefix(std::min<std::size_t>(2, data.size()));
      skip_field();  // the language
      skip_field();  // the translated keyword
    } else if (compressed) {
      skip_field();  // the method, which is 0
    }
    return compressed ? inflate_up_to(data, kMaxEmbeddedBytes) : std::string(data);
  }

  void add(std::string text) {
    if (text.empty()) return;
    total_bytes_ += text.size() + kBytesPerText;
    check_text_size(total_bytes_);
    texts_.push_back(std::move(text));
  }

  std::istream& in_;
  std::vector<std::string> texts_;
  std::size_t total_bytes_ = 0;
};

}  // namespace

bool is_picture(std::string_view start) {
  return start.starts_with(kPngSignature) || start.starts_with(jpeg::kStart) || start.starts_with(kExrMagic);
}

std::vector<std::string> read_embedded_texts(std::istream& picture) {
  switch (static_cast<char>(picture.peek())) {
    case jpeg::kStart[0]:
      return TextFinder(picture).in_jpeg();
    case kExrMagic[0]:
      return TextFinder(picture).in_exr();
    default:
      return TextFinder(picture).in_png();
  }
}

}  // namespace mandelscope
