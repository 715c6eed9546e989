#pragma once

#include <filesystem>
#include <span>

#include "base/geometry.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope::formats {

// Streams a NumPy 1.0 array of doubles with shape (height, width). The file appears only in finish().
class NpyWriter {
 public:
  NpyWriter(const std::filesystem::path& path, Size size);

  // The next values, row by row from the top.
  void write(std::span<const double> values);
  void finish();

 private:
  AtomicFile file_;
  std::size_t values_left_;
};

}  // namespace mandelscope::formats
