#include "platform/printing.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <cstdio>

#include "base/error.hpp"
#include "platform/descriptor.hpp"

namespace mandelscope {
namespace {

// C0, DEL and C1, and the codes that turn the direction of the text after them.
bool is_control(char32_t code) {
  return (code < 0x20 && code != U'\n' && code != U'\t') || (code >= 0x7f && code <= 0x9f) ||
         (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

bool write_printable(std::string_view given, std::FILE* stream) {
  const std::string text = printable(given);
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string valid = utf8::replace_invalid(text);
  std::string shown;
  for (auto at = valid.begin(); at != valid.end();) {
    const auto start = at;
    const char32_t code = utf8::next(at, valid.end());
    if (code == U'\r' && at != valid.end() && *at == '\n') continue;
    shown +=
        is_control(code) ? fmt::format("\\u{:04x}", static_cast<unsigned>(code)) : std::string(start, at);
  }
  return shown;
}

void print_result(std::string_view text) {
  if (!write_printable(text, stdout)) throw Failure(describe_errno("cannot write", "to standard output"));
}

void print_message(std::string_view message) {
  write_printable(fmt::format("mandelscope: {}\n", message), stderr);
}

}  // namespace mandelscope
