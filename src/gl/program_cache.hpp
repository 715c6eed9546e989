#pragma once

#include <filesystem>
#include <string_view>

#include "gl/api.hpp"

namespace mandelscope::gl {

// The file that keeps this driver's binary for one source text. A missing, damaged or unwritable file only
// costs a compilation.
class CachedBinary {
 public:
  CachedBinary(const Api& api, std::string_view source);

  // Whether the program is now linked.
  bool load_into(GLuint program) const;
  void save(GLuint program) const;

 private:
  const Api& api_;
  std::uint64_t key_ = 0;
  std::filesystem::path path_;  // empty if the driver has no binaries
};

}  // namespace mandelscope::gl
