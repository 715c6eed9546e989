// libjpeg compresses bands of rows as pictures of their own, on all cores. They share their tables and
// restart at every row of blocks, so their coded data joins into one picture.
#include <cstdio>  // before jpeglib.h, which needs FILE

#include <fmt/core.h>
#include <jpeglib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "base/error.hpp"
#include "image/bytes.hpp"
#include "image/encoders.hpp"
#include "image/jpeg_markers.hpp"

namespace mandelscope {
namespace {

// Restart markers count from 0 to 7, so every band of eight rows of blocks numbers them alike.
constexpr std::size_t kBandRows = 64;

[[noreturn]] void throw_failure(j_common_ptr state) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  state->err->format_message(state, message.data());
  throw Failure(fmt::format("the JPEG could not be compressed: {}", message.data()));
}

class BandCompressor {
 public:
  BandCompressor() {
    state_.err = jpeg_std_error(&errors_);
    errors_.error_exit = throw_failure;
    jpeg_create_compress(&state_);
  }
  BandCompressor(const BandCompressor&) = delete;
  BandCompressor& operator=(const BandCompressor&) = delete;
  ~BandCompressor() {
    jpeg_destroy_compress(&state_);
    std::free(output_);
  }

  // A whole JPEG file. Call it once.
  std::string compress(std::span<const Rgba8> pixels, std::size_t width, int quality) {
    jpeg_mem_dest(&state_, &output_, &output_size_);
    state_.image_width = width;
    state_.image_height = pixels.size() / width;
    state_.input_components = sizeof(Rgba8);
    state_.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&state_);
    jpeg_set_quality(&state_, quality, TRUE);
    // Filaments are a pixel wide, so colour keeps its full resolution.
    state_.comp_info[0].h_samp_factor = state_.comp_info[0].v_samp_factor = 1;
    state_.restart_in_rows = 1;
    jpeg_start_compress(&state_, TRUE);
    for (std::size_t at = 0; at < pixels.size(); at += width) {
      auto* row = reinterpret_cast<JSAMPROW>(const_cast<Rgba8*>(&pixels[at]));
      jpeg_write_scanlines(&state_, &row, 1);
    }
    jpeg_finish_compress(&state_);
    return {reinterpret_cast<const char*>(output_), output_size_};
  }

 private:
  jpeg_error_mgr errors_{};
  jpeg_compress_struct state_{};
  unsigned char* output_ = nullptr;
  unsigned long output_size_ = 0;
};

std::size_t segment_end(std::string_view file, std::size_t start) {
  return start + 2 + from_big_endian(file.substr(start + 2, 2));
}

std::size_t find_segment(std::string_view file, std::string_view marker) {
  std::size_t at = jpeg::kStart.size();
  while (!file.substr(at).starts_with(marker)) at = segment_end(file, at);
  return at;
}

std::string comment_segments(std::string_view text) {
  std::string segments;
  for (std::size_t at = 0; at < text.size(); at += jpeg::kMaxCommentBytes) {
    const std::string_view part = text.substr(at, jpeg::kMaxCommentBytes);
    segments.append(jpeg::kComment).append(big_endian(part.size() + 2, 2)).append(part);
  }
  return segments;
}

class JpegEncoder : public Encoder {
 public:
  JpegEncoder(AtomicFile& file, PictureHeader header, ThreadPool& pool)
      : file_(file), pool_(pool), header_(std::move(header)), band_pixels_(kBandRows * header_.size.width) {}

  void write(const PictureRows& rows, int /*row_count*/) override {
    std::span<const Rgba8> rest = rows.srgb;
    const auto take = [&rest](std::size_t count) {
      const auto taken = rest.first(std::min(count, rest.size()));
      rest = rest.subspan(taken.size());
      return taken;
    };
    const auto completion = take(band_pixels_ - unfinished_band_.size());
    unfinished_band_.insert(unfinished_band_.end(), completion.begin(), completion.end());
    if (unfinished_band_.size() < band_pixels_) return;

    std::vector<std::span<const Rgba8>> bands = {unfinished_band_};
    while (rest.size() >= band_pixels_) bands.push_back(take(band_pixels_));
    write_bands(bands);
    unfinished_band_.assign(rest.begin(), rest.end());
  }

  void finish() override {
    if (!unfinished_band_.empty()) write_bands({unfinished_band_});
    file_.write(jpeg::kEnd);
  }

 private:
  void write_bands(const std::vector<std::span<const Rgba8>>& bands) {
    std::vector<std::string> compressed(bands.size());
    pool_.for_each(bands.size(), [&](std::size_t i) {
      compressed[i] = BandCompressor().compress(bands[i], header_.size.width, header_.jpeg_quality);
    });
    for (const std::string_view band : compressed) {
      const std::size_t data = segment_end(band, find_segment(band, jpeg::kScan));
      file_.write(started_ ? std::string(jpeg::kEighthRestart) : whole_heading(band.substr(0, data)));
      file_.write(band.substr(data, band.size() - data - jpeg::kEnd.size()));
      started_ = true;
    }
  }

  // The first band's segments, with the whole picture's height and the scene.
  std::string whole_heading(std::string_view band_heading) const {
    constexpr std::size_t kHeightOffset = 5;
    const std::size_t frame = find_segment(band_heading, jpeg::kFrame);
    std::string heading(band_heading);
    heading.replace(frame + kHeightOffset, 2, big_endian(header_.size.height, 2));
    heading.insert(frame, comment_segments(header_.scene_text));
    return heading;
  }

  AtomicFile& file_;
  ThreadPool& pool_;
  PictureHeader header_;
  std::size_t band_pixels_;
  std::vector<Rgba8> unfinished_band_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Encoder> make_jpeg_encoder(AtomicFile& file, const PictureHeader& header, ThreadPool& pool) {
  return std::make_unique<JpegEncoder>(file, header, pool);
}

}  // namespace mandelscope
