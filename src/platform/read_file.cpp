#include "platform/read_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/error.hpp"
#include "platform/descriptor.hpp"

namespace mandelscope {

std::string read_file_start(const std::filesystem::path& path, std::size_t count) {
  constexpr std::size_t kFirstStep = 1 << 16;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  while (file && bytes.size() < count) {
    const std::size_t filled = bytes.size();
    bytes.resize(std::min(count, std::max(kFirstStep, 2 * filled)));
    bytes.resize(filled + file.read(&bytes[filled], bytes.size() - filled).gcount());
  }
  if (!file && !file.eof()) throw InputError(describe_errno("cannot read", path.string()));
  return bytes;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::error_code no_size;  // pipes and devices show their length only as they are read
  if (std::filesystem::file_size(path, no_size) <= max_bytes || no_size) {
    std::string bytes = read_file_start(path, std::max(max_bytes, max_bytes + 1));
    if (bytes.size() <= max_bytes) return bytes;
  }
  throw InputError(fmt::format("{} is longer than the limit of {} bytes", path.string(), max_bytes));
}

}  // namespace mandelscope
