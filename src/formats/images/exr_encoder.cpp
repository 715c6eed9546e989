// Linear colour, and the raw channels of Kalles Fraktaler and Fraktaler 3, which docs/files.md lists.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFloatAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfIntAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>
#include <half.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "formats/images/encoders.hpp"

namespace mandelscope::formats {
namespace {

constexpr int kIterationsBias = 1024;
constexpr int kBatchPixels = 1 << 21;

struct ExrPixel {
  half r, g, b;
  std::uint32_t count_low, count_high;
  float fraction, distance_x, distance_y;
};

struct ExrChannel {
  const char* name;
  Imf::PixelType type;
  std::size_t offset;
};

std::vector<ExrChannel> channels_for(std::uint64_t iterations) {
  std::vector<ExrChannel> channels = {{"R", Imf::HALF, offsetof(ExrPixel, r)},
                                      {"G", Imf::HALF, offsetof(ExrPixel, g)},
                                      {"B", Imf::HALF, offsetof(ExrPixel, b)},
                                      {"NF", Imf::FLOAT, offsetof(ExrPixel, fraction)},
                                      {"DEX", Imf::FLOAT, offsetof(ExrPixel, distance_x)},
                                      {"DEY", Imf::FLOAT, offsetof(ExrPixel, distance_y)}};
  const bool needs_two_words = iterations + kIterationsBias >= std::numeric_limits<std::uint32_t>::max();
  channels.push_back({needs_two_words ? "N0" : "N", Imf::UINT, offsetof(ExrPixel, count_low)});
  if (needs_two_words) channels.push_back({"N1", Imf::UINT, offsetof(ExrPixel, count_high)});
  return channels;
}

ExrPixel exr_pixel(const LinearRgb& colour, const RawPixel& raw) {
  std::uint64_t count = raw.count;
  float fraction = 0;
  if (count != RawPixel::kUnescaped) {
    const float whole = std::floor(raw.fraction);
    count += kIterationsBias + static_cast<std::int64_t>(whole);
    fraction = raw.fraction - whole;
  }
  return {colour.r,
          colour.g,
          colour.b,
          static_cast<std::uint32_t>(count),
          static_cast<std::uint32_t>(count >> 32),
          fraction,
          raw.distance_x,
          raw.distance_y};
}

Imf::Header exr_header(const PictureHeader& picture, const std::vector<ExrChannel>& channels) {
  // Each core holds several blocks, so the widest pictures get blocks of one row instead of sixteen.
  constexpr int kWide = 4096;
  Imf::Header header(picture.size.width, picture.size.height);
  header.compression() = picture.size.width > kWide ? Imf::ZIPS_COMPRESSION : Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  for (const ExrChannel& channel : channels)
    header.channels().insert(channel.name, Imf::Channel(channel.type));
  for (const std::string& name : picture.further_channels)
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  header.insert("Mandelscope", Imf::StringAttribute(picture.scene_text));
  if (picture.dpi) header.insert("xDensity", Imf::FloatAttribute(static_cast<float>(*picture.dpi)));
  header.insert("IterationsBias", Imf::IntAttribute(kIterationsBias));
  if (picture.iterations <= std::numeric_limits<int>::max()) {
    header.insert("Iterations", Imf::IntAttribute(static_cast<int>(picture.iterations)));
  } else {
    header.insert("Iterations", Imf::StringAttribute(std::to_string(picture.iterations)));
  }
  return header;
}

// Keeps a failure for later: OpenEXR makes its last write in a destructor, which would swallow it.
class FileStream : public Imf::OStream {
 public:
  explicit FileStream(AtomicFile& file) : Imf::OStream("picture"), file_(file) {}

  void write(const char* bytes, int count) override {
    try {
      if (file_.position() != position_) file_.seek(position_);
      file_.write(bytes, count);
    } catch (const Failure&) {
      failure_ = std::current_exception();
    }
    position_ += count;
  }
  std::uint64_t tellp() override { return position_; }
  void seekp(std::uint64_t position) override { position_ = position; }

  void throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  AtomicFile& file_;
  std::uint64_t position_ = 0;
  std::exception_ptr failure_;
};

class ExrEncoder : public PictureEncoder {
 public:
  ExrEncoder(AtomicFile& file, const PictureHeader& header, ThreadPool& pool)
      : pool_(pool),
        width_(header.size.width),
        channels_(channels_for(header.iterations)),
        further_names_(header.further_channels),
        stream_(file) {
    // OpenEXR compresses on threads of its own.
    const int threads = pool.size() > 1 ? pool.size() : 0;
    if (Imf::globalThreadCount() < threads) Imf::setGlobalThreadCount(threads);
    output_.emplace(stream_, exr_header(header, channels_), threads);
    stream_.throw_if_failed();
  }

  void write(const PictureRows& rows, int row_count) override {
    const int batch_rows = divide_rounding_up(kBatchPixels, width_);
    std::vector<ExrPixel> batch(static_cast<std::size_t>(width_) * std::min(batch_rows, row_count));
    for (int start = 0; start < row_count; start += batch_rows) {
      const int count = std::min(batch_rows, row_count - start);
      const std::size_t first = static_cast<std::size_t>(start) * width_;
      pool_.for_each(count, [&](std::size_t y) {
        for (std::size_t i = y * width_; i < (y + 1) * width_; ++i) {
          batch[i] = exr_pixel(rows.linear[first + i], rows.raw[first + i]);
        }
      });
      write_batch(batch, rows.further.subspan(first * further_names_.size()), count);
    }
  }

  void finish() override {
    output_.reset();
    stream_.throw_if_failed();
  }

 private:
  void write_batch(const std::vector<ExrPixel>& batch, std::span<const float> further, int row_count) {
    const Imath::V2i origin(0, output_->currentScanLine());
    Imf::FrameBuffer frame;
    for (const ExrChannel& channel : channels_) {
      const char* first = reinterpret_cast<const char*>(batch.data()) + channel.offset;
      frame.insert(channel.name, Imf::Slice::Make(channel.type, first, origin, width_, row_count,
                                                  sizeof(ExrPixel), sizeof(ExrPixel) * width_));
    }
    const std::size_t stride = further_names_.size() * sizeof(float);
    for (std::size_t index = 0; index < further_names_.size(); ++index) {
      frame.insert(further_names_[index], Imf::Slice::Make(Imf::FLOAT, &further[index], origin, width_,
                                                           row_count, stride, stride * width_));
    }
    try {
      output_->setFrameBuffer(frame);
      output_->writePixels(row_count);
    } catch (const Iex::BaseExc& error) {
      throw Failure(error.what());
    }
    stream_.throw_if_failed();
  }

  ThreadPool& pool_;
  int width_;
  std::vector<ExrChannel> channels_;
  std::vector<std::string> further_names_;
  FileStream stream_;
  std::optional<Imf::OutputFile> output_;
};

}  // namespace

std::unique_ptr<PictureEncoder> make_exr_encoder(AtomicFile& file, const PictureHeader& header,
                                                 ThreadPool& pool) {
  return std::make_unique<ExrEncoder>(file, header, pool);
}

}  // namespace mandelscope::formats
