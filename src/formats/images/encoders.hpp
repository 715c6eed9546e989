#pragma once

#include <memory>

#include "formats/images/picture_writer.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope::formats {

// Turns rows into one format's bytes. It is given every row once, and then finish() is called.
class PictureEncoder {
 public:
  virtual ~PictureEncoder() = default;

  virtual void write(const PictureRows& rows, int row_count) = 0;
  virtual void finish() = 0;
};

// The file and the pool must outlive the encoder.
std::unique_ptr<PictureEncoder> make_png_encoder(AtomicFile& file, const PictureHeader& header,
                                                 ThreadPool& pool);
std::unique_ptr<PictureEncoder> make_jpeg_encoder(AtomicFile& file, const PictureHeader& header);
std::unique_ptr<PictureEncoder> make_exr_encoder(AtomicFile& file, const PictureHeader& header,
                                                 ThreadPool& pool);

// The bytes of a whole JPEG file. Alpha is ignored.
std::string encode_jpeg(Size size, std::span<const Rgba8> pixels, int quality);

}  // namespace mandelscope::formats
