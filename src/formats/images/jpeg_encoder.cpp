#include <functional>
#include <vector>

#include "base/error.hpp"
#include "formats/images/encoders.hpp"
#include "formats/images/jpeg_library.hpp"
#include "formats/images/panorama.hpp"

namespace mandelscope::formats {
namespace {

class JpegEncoder : public PictureEncoder, private jpeg_destination_mgr {
 public:
  using Sink = std::function<void(const void* bytes, std::size_t count)>;

  JpegEncoder(Sink sink, const PictureHeader& header) : jpeg_destination_mgr{}, sink_(std::move(sink)) {
    state_.err = jpeg_std_error(&errors_);
    errors_.error_exit = [](j_common_ptr failed) {
      throw Failure("the JPEG could not be compressed: " + jpeg_message(failed));
    };
    init_destination = term_destination = [](j_compress_ptr state) {
      auto& self = *static_cast<JpegEncoder*>(state->dest);
      self.flush(self.buffer_.size() - self.free_in_buffer);
    };
    empty_output_buffer = [](j_compress_ptr state) -> boolean {
      static_cast<JpegEncoder*>(state->dest)->flush(kBufferBytes);
      return TRUE;
    };
    flush(0);
    jpeg_create_compress(&state_);
    state_.dest = this;
    state_.image_width = header.size.width;
    state_.image_height = header.size.height;
    state_.input_components = sizeof(Rgba8);
    state_.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&state_);
    jpeg_set_quality(&state_, header.jpeg_quality, TRUE);
    if (header.dpi) {
      state_.density_unit = 1;  // inches
      state_.X_density = state_.Y_density = static_cast<UINT16>(*header.dpi);
    }
    // Filaments are a pixel wide, so colour keeps its full resolution.
    state_.comp_info[0].h_samp_factor = state_.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&state_, TRUE);
    if (header.is_panorama) {
      const std::string xmp = std::string("http://ns.adobe.com/xap/1.0/") + '\0' + panorama_xmp(header.size);
      jpeg_write_marker(&state_, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(xmp.data()), xmp.size());
    }
    for (std::size_t at = 0; at < header.scene_text.size(); at += kMaxJpegComment) {
      const std::string part = header.scene_text.substr(at, kMaxJpegComment);
      jpeg_write_marker(&state_, JPEG_COM, reinterpret_cast<const JOCTET*>(part.data()), part.size());
    }
  }

  void write(const PictureRows& rows, int /*row_count*/) override {
    for (std::size_t at = 0; at < rows.srgb.size(); at += state_.image_width) {
      auto* row = reinterpret_cast<JSAMPROW>(const_cast<Rgba8*>(&rows.srgb[at]));
      jpeg_write_scanlines(&state_, &row, 1);
    }
  }

  void finish() override { jpeg_finish_compress(&state_); }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 18;

  void flush(std::size_t count) {
    sink_(buffer_.data(), count);
    next_output_byte = buffer_.data();
    free_in_buffer = buffer_.size();
  }

  Sink sink_;
  std::vector<JOCTET> buffer_ = std::vector<JOCTET>(kBufferBytes);
  jpeg_error_mgr errors_{};
  jpeg_compress_struct state_{};
  std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> guard_{&state_, jpeg_destroy_compress};
};

}  // namespace

std::unique_ptr<PictureEncoder> make_jpeg_encoder(AtomicFile& file, const PictureHeader& header) {
  return std::make_unique<JpegEncoder>(
      [&file](const void* bytes, std::size_t count) { file.write(bytes, count); }, header);
}

std::string encode_jpeg(Size size, std::span<const Rgba8> pixels, int quality) {
  std::string file;
  JpegEncoder encoder(
      [&](const void* bytes, std::size_t count) { file.append(static_cast<const char*>(bytes), count); },
      {.size = size, .jpeg_quality = quality});
  encoder.write({.srgb = pixels}, size.height);
  encoder.finish();
  return file;
}

}  // namespace mandelscope::formats
