#pragma once

// Only files in folders named windows/ may include this: its macros take names such as near and
// MemoryBarrier.
#define WIN32_LEAN_AND_MEAN
#define UNICODE
#include <windows.h>

#include <string>
#include <string_view>

#include "platform/descriptor.hpp"

namespace mandelscope {

// These convert between UTF-8 and UTF-16. What is ill-formed becomes U+FFFD.
std::wstring widened(std::string_view text);
std::string narrowed(std::wstring_view text);

// Takes the handle over. Both of Windows' marks of failure give an empty Descriptor.
inline Descriptor descriptor_of(HANDLE handle) {
  return handle != nullptr ? Descriptor(HandleToLong(handle)) : Descriptor();
}

inline HANDLE handle_of(const Descriptor& descriptor) {
  return LongToHandle(descriptor.number());
}

// "`action` `subject`: the system's words for the error".
std::string describe_error(DWORD error, std::string_view action, std::string_view subject);

// Keeps Windows from moving a process to slow cores and clocks while it is out of sight or of low priority.
// With false, Windows decides again.
void set_full_speed(HANDLE process, bool is_wanted);

// The text from a call that takes a buffer and its size, and gives the length or else the size that it needs.
template <typename Call>
std::wstring text_from(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const std::size_t length = call(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
    text.resize(2 * length);
  }
}

}  // namespace mandelscope
