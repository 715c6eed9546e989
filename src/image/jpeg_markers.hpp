#pragma once

#include <cstddef>
#include <string_view>

// The segments of a JPEG file that we write or look for. Each starts with a marker and a two-byte length.
namespace mandelscope::jpeg {

inline constexpr std::string_view kStart = "\xff\xd8";
inline constexpr std::string_view kEnd = "\xff\xd9";
inline constexpr std::string_view kFrame = "\xff\xc0";
inline constexpr std::string_view kScan = "\xff\xda";
inline constexpr std::string_view kComment = "\xff\xfe";
inline constexpr std::string_view kEighthRestart = "\xff\xd7";

// A longer text goes on in the next comment, as in Kalles Fraktaler and Fraktaler 3.
inline constexpr std::size_t kMaxCommentBytes = 65533;

}  // namespace mandelscope::jpeg
