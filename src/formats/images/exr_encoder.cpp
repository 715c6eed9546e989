// Linear colour, and the raw channels of Kalles Fraktaler and Fraktaler 3, which docs/files.md lists.
// OpenEXR writes the header. The rows are packed here, since its own zlib would take as long as drawing them.
#include <ImfChannelList.h>
#include <ImfFloatAttribute.h>
#include <ImfHeader.h>
#include <ImfIntAttribute.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "formats/images/deflate.hpp"
#include "formats/images/encoders.hpp"

namespace mandelscope::formats {
namespace {

static_assert(std::endian::native == std::endian::little);  // as the file's numbers are

constexpr int kIterationsBias = 1024;
constexpr int kBatchPixels = 1 << 21;

struct ExrPixel {
  half r, g, b, a;
  std::uint32_t count_low, count_high;
  float fraction, distance_x, distance_y;
};

struct ExrChannel {
  const char* name;
  Imf::PixelType type;
  std::size_t offset;
};

std::vector<ExrChannel> channels_for(const PictureHeader& picture) {
  std::vector<ExrChannel> channels = {{"R", Imf::HALF, offsetof(ExrPixel, r)},
                                      {"G", Imf::HALF, offsetof(ExrPixel, g)},
                                      {"B", Imf::HALF, offsetof(ExrPixel, b)}};
  if (picture.has_alpha) channels.push_back({"A", Imf::HALF, offsetof(ExrPixel, a)});
  if (!picture.has_raw) return channels;
  channels.push_back({"NF", Imf::FLOAT, offsetof(ExrPixel, fraction)});
  channels.push_back({"DEX", Imf::FLOAT, offsetof(ExrPixel, distance_x)});
  channels.push_back({"DEY", Imf::FLOAT, offsetof(ExrPixel, distance_y)});
  const bool needs_two_words =
      picture.iterations + kIterationsBias >= std::numeric_limits<std::uint32_t>::max();
  channels.push_back({needs_two_words ? "N0" : "N", Imf::UINT, offsetof(ExrPixel, count_low)});
  if (needs_two_words) channels.push_back({"N1", Imf::UINT, offsetof(ExrPixel, count_high)});
  return channels;
}

// The format's colours are multiplied by their alpha.
ExrPixel exr_pixel(const LinearRgb& colour, float alpha, const RawPixel& raw) {
  std::uint64_t count = raw.count;
  float fraction = 0;
  if (count != RawPixel::kUnescaped) {
    const float whole = std::floor(raw.fraction);
    count += kIterationsBias + static_cast<std::int64_t>(whole);
    fraction = raw.fraction - whole;
  }
  return {colour.r * alpha,
          colour.g * alpha,
          colour.b * alpha,
          alpha,
          static_cast<std::uint32_t>(count),
          static_cast<std::uint32_t>(count >> 32),
          fraction,
          raw.distance_x,
          raw.distance_y};
}

Imf::Header exr_header(const PictureHeader& picture, const std::vector<ExrChannel>& channels) {
  Imf::Header header(picture.size.width, picture.size.height);
  header.compression() = Imf::ZIPS_COMPRESSION;  // each row is a chunk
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

// As the format's ZIP methods keep it: the even bytes and then the odd ones, each as its difference from the
// one before. A row that this would not shorten is kept as it is.
std::string compressed_row(std::span<const std::uint8_t> row) {
  const std::size_t pairs = row.size() / 2;
  std::vector<std::uint8_t> differences(row.size());
  differences[0] = row[0];
  differences[pairs] = row[1] - row[row.size() - 2] + 128;
  for (std::size_t pair = 1; pair < pairs; ++pair) {
    differences[pair] = row[2 * pair] - row[2 * pair - 2] + 128;
    differences[pairs + pair] = row[2 * pair + 1] - row[2 * pair - 1] + 128;
  }
  std::string bytes = deflated(differences, Deflating::ZlibStream);
  if (bytes.size() >= row.size()) bytes.assign(row.begin(), row.end());
  return bytes;
}

template <std::size_t kBytes>
std::uint8_t* copy_channel(const void* first, std::size_t stride, std::size_t count, std::uint8_t* to) {
  for (std::size_t x = 0; x < count; ++x, to += kBytes)
    std::memcpy(to, static_cast<const char*>(first) + x * stride, kBytes);
  return to;
}

class ExrEncoder : public PictureEncoder {
 public:
  ExrEncoder(AtomicFile& file, const PictureHeader& header, ThreadPool& pool)
      : file_(file),
        pool_(pool),
        width_(header.size.width),
        further_count_(header.further_channels.size()),
        row_positions_(header.size.height) {
    const std::vector<ExrChannel> channels = channels_for(header);
    const Imf::Header exr = exr_header(header, channels);
    // A row has its channels in the order of their names.
    for (auto listed = exr.channels().begin(); listed != exr.channels().end(); ++listed) {
      const std::string_view name = listed.name();
      const auto own = std::ranges::find(
          channels, name, [](const ExrChannel& channel) { return std::string_view(channel.name); });
      const auto further = std::ranges::find(header.further_channels, name) - header.further_channels.begin();
      sources_.push_back({own == channels.end(), listed.channel().type == Imf::HALF,
                          own == channels.end() ? static_cast<std::size_t>(further) : own->offset});
    }
    Imf::StdOSStream text;
    exr.writeTo(text);
    const std::array<std::int32_t, 2> opening{Imf::MAGIC, Imf::EXR_VERSION};
    file_.write(opening.data(), sizeof opening);
    file_.write(text.str());
    table_position_ = file_.position();
    write_table();
  }

  void write(const PictureRows& rows, int row_count) override {
    const int batch_rows = divide_rounding_up(kBatchPixels, static_cast<int>(width_));
    for (int start = 0; start < row_count; start += batch_rows) {
      std::vector<std::string> chunks(std::min(batch_rows, row_count - start));
      pool_.for_each(chunks.size(), [&](std::size_t y) { chunks[y] = chunk_of(rows, (start + y) * width_); });
      for (const std::string& chunk : chunks) {
        row_positions_.at(next_row_) = file_.position();
        const std::array<std::int32_t, 2> opening{next_row_++, static_cast<std::int32_t>(chunk.size())};
        file_.write(opening.data(), sizeof opening);
        file_.write(chunk);
      }
    }
  }

  void finish() override {
    file_.seek(table_position_);
    write_table();
  }

 private:
  struct Source {
    bool is_further;
    bool is_half;
    std::size_t place;  // its index among the further channels, or else its offset in an ExrPixel
  };

  void write_table() { file_.write(row_positions_.data(), std::span(row_positions_).size_bytes()); }

  // The chunk of the row that begins with that pixel.
  std::string chunk_of(const PictureRows& rows, std::size_t first) const {
    std::vector<ExrPixel> pixels(width_);
    for (std::size_t x = 0; x < width_; ++x)
      pixels[x] = exr_pixel(rows.linear[first + x], rows.alpha.empty() ? 1 : rows.alpha[first + x],
                            rows.raw.empty() ? RawPixel() : rows.raw[first + x]);
    std::vector<std::uint8_t> row(width_ * sources_.size() * sizeof(float));
    std::uint8_t* end = row.data();
    for (const Source& source : sources_) {
      const void* values =
          source.is_further ? static_cast<const void*>(&rows.further[first * further_count_ + source.place])
                            : reinterpret_cast<const char*>(pixels.data()) + source.place;
      const std::size_t stride = source.is_further ? further_count_ * sizeof(float) : sizeof(ExrPixel);
      end = source.is_half ? copy_channel<2>(values, stride, width_, end)
                           : copy_channel<4>(values, stride, width_, end);
    }
    return compressed_row({row.data(), end});
  }

  AtomicFile& file_;
  ThreadPool& pool_;
  std::size_t width_;
  std::size_t further_count_;
  std::vector<Source> sources_;
  std::vector<std::uint64_t> row_positions_;
  std::uint64_t table_position_ = 0;
  std::int32_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<PictureEncoder> make_exr_encoder(AtomicFile& file, const PictureHeader& header,
                                                 ThreadPool& pool) {
  return std::make_unique<ExrEncoder>(file, header, pool);
}

}  // namespace mandelscope::formats
