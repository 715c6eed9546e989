#include "formats/images/npy_writer.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>
#include <string>

namespace mandelscope::formats {

static_assert(std::endian::native == std::endian::little, "values are written as they lie in memory");

NpyWriter::NpyWriter(const std::filesystem::path& path, Size size) : file_(path), values_left_(size.area()) {
  // The magic, the version, and the length of the description, which pads the header to 128 bytes.
  constexpr char kDescriptionBytes = 118;
  file_.write(std::string{'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, kDescriptionBytes, 0});
  const std::string description =
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", size.height, size.width);
  file_.write(fmt::format("{:<{}}\n", description, kDescriptionBytes - 1));
}

void NpyWriter::write(std::span<const double> values) {
  if (values.size() > values_left_) throw std::logic_error("more values than the array holds");
  file_.write(std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
  values_left_ -= values.size();
}

void NpyWriter::finish() {
  if (values_left_ > 0) throw std::logic_error("the array lacks values");
  file_.commit_or_keep();
}

}  // namespace mandelscope::formats
