#pragma once

#include <cstdio>  // before jpeglib.h, which needs FILE

#include <fmt/format.h>
#include <jpeglib.h>
// This one needs jpeglib.h first.
#include <jerror.h>

#include <array>
#include <string>
#include <string_view>

namespace mandelscope::formats {

inline constexpr std::string_view kJpegMagic = "\xff\xd8";

// A longer text goes on in the next comment, as in Kalles Fraktaler and Fraktaler 3.
inline constexpr std::size_t kMaxJpegComment = 65533;

inline std::string jpeg_message(j_common_ptr failed) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  failed->err->format_message(failed, message.data());
  return message.data();
}

}  // namespace mandelscope::formats
