#include "render/film/frame_maker.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "colour/paint/host_painter.hpp"
#include "colour/paint/paint_loops.hpp"
#include "platform/machine.hpp"
#include "render/film/frame_loops.hpp"

namespace mandelscope::render {
namespace {

// Calls body(first, end) for runs of rows that are long enough to repay a thread's waking.
template <typename Body>
void for_rows(ThreadPool& pool, int rows, const Body& body) {
  constexpr int kRun = kProjectedPatch.height;
  pool.for_each(divide_rounding_up(rows, kRun), [&](std::size_t run) {
    const int first = static_cast<int>(run) * kRun;
    body(first, std::min(first + kRun, rows));
  });
}

// A row of a frame crosses a page of the map at every few samples.
template <typename T>
void resize_in_large_pages(std::vector<T>& values, std::size_t count) {
  if (count > values.capacity()) {
    values.reserve(count);
    prefer_large_pages(values.data(), count * sizeof(T));
  }
  values.resize(count);
}

// Samples with their channels.
struct HostSamples {
  std::vector<scene::Sample> samples;
  scene::ChannelSet channels;
  std::vector<float> planes;

  void resize(std::size_t count, scene::ChannelSet set) {
    resize_in_large_pages(samples, count);
    channels = set;
    resize_in_large_pages(planes, set.planes() * count);
  }

  // As much of the grid as fits.
  void copy(SampleGrid& grid, std::size_t first) {
    const std::size_t area = grid.size().area();
    const std::size_t count = std::min(area, samples.size() - first);
    std::copy_n(grid.samples().data(), count, &samples[first]);
    const std::span<const float> values = grid.channel_planes().values;
    for (int plane = 0; plane < channels.planes(); ++plane)
      std::copy_n(&values[plane * area], count, &planes[plane * samples.size() + first]);
  }
};

class HostFrameMaker final : public FrameMaker {
 public:
  HostFrameMaker(Size size, ThreadPool& pool) : size_(size), pool_(pool) {}

  std::size_t max_sector_bytes() const override { return std::numeric_limits<std::size_t>::max(); }

  void make_map(int sectors, std::size_t sector_samples, scene::ChannelSet channels) override {
    map_ = {};
    map_.resize(sectors * sector_samples, channels);
  }

  void keep(SampleGrid& strip, int /*sector*/, std::size_t first_sample) override {
    map_.copy(strip, first_sample);
  }

  void clear(int picture) override { painter(picture).clear(); }

  // Fetching from the map is most of the work, so a patch takes all samples while its part is in the cache.
  void add(int picture, std::span<const Projection> projections, const colour::Shading& shading) override {
    std::vector<ProjectionJob> jobs;
    for (const Projection& projection : projections) {
      HostSamples& frame = frames_.at(jobs.size());
      frame.resize(size_.area(), map_.channels);
      jobs.push_back(
          {projection, map_.samples.data(), map_.planes.data(), frame.samples.data(), frame.planes.data()});
    }
    for_rows(pool_, size_.height, [&](int first, int end) {
      for (int left = 0; left < size_.width; left += kProjectedPatch.width) {
        const Region patch{left, first, std::min(kProjectedPatch.width, size_.width - left), end - first};
        for (const ProjectionJob& job : jobs) project_patch(job, patch);
      }
    });
    for (std::size_t index = 0; index < jobs.size(); ++index) paint(picture, frames_[index], shading);
  }

  void add(int picture, SampleGrid& band, int top, const colour::Shading& shading) override {
    if (band.size() == size_) return painter(picture).add(band.samples(), shading, band.channel_planes());
    HostSamples& frame = frames_.front();
    frame.resize(size_.area(), band.channel_planes().set);
    frame.copy(band, static_cast<std::size_t>(top) * size_.width);
    if (top + band.size().height >= size_.height) paint(picture, frame, shading);
  }

  void finish(int slot, const Finish& finish, std::span<const uint> caption, FrameFormat format) override {
    std::vector<std::byte>& bytes = slots_.at(slot);
    bytes.resize(frame_bytes(size_, format));
    if (format == FrameFormat::Rgba)
      return encode(finish, caption, {reinterpret_cast<Rgba8*>(bytes.data()), size_.area()});
    pixels_.resize(size_.area());
    encode(finish, caption, pixels_);
    convert_to_yuv(size_, pixels_, bytes, pool_);
  }

  std::span<const std::byte> wait(int slot) override { return slots_.at(slot); }

 private:
  colour::HostPainter& painter(int picture) {
    std::optional<colour::HostPainter>& painter = painters_.at(picture);
    return painter ? *painter : painter.emplace(size_, pool_);
  }

  void paint(int picture, const HostSamples& frame, const colour::Shading& shading) {
    painter(picture).add(frame.samples, shading, {frame.channels, frame.planes});
  }

  void encode(const Finish& finish, std::span<const uint> caption, std::span<Rgba8> pixels) {
    const bool fades = finish.parts[1].weight > 0;
    const FinishJob job{finish, {painter(0).totals(), fades ? painter(1).totals() : nullptr}, caption.data()};
    for_rows(pool_, size_.height, [&](int first, int end) {
      std::vector<colour::Float4> light;
      for (int y = first; y < end; ++y) {
        const std::size_t start = static_cast<std::size_t>(y) * size_.width;
        const colour::Float4* row = job.totals[0] + start;
        if (fades || finish.parts[0].is_blurred != 0 ||
            (y >= finish.caption_y && y < finish.caption_y + finish.caption_height)) {
          light.resize(size_.width);
          light_row(job, y, light.data());
          row = light.data();
        }
        colour::encode_row(row, pixels.subspan(start, size_.width), 0, y);
      }
    });
  }

  Size size_;
  ThreadPool& pool_;
  HostSamples map_;
  std::array<HostSamples, kMostProjections> frames_;
  std::array<std::optional<colour::HostPainter>, 2> painters_;
  std::vector<Rgba8> pixels_;
  std::array<std::vector<std::byte>, kSlots> slots_;
};

}  // namespace

std::unique_ptr<FrameMaker> make_host_frame_maker(Size size, ThreadPool& pool) {
  return std::make_unique<HostFrameMaker>(size, pool);
}

void convert_to_yuv(Size size, std::span<const Rgba8> pixels, std::span<std::byte> planes, ThreadPool& pool) {
  for_rows(pool, chroma_size_of(size).height, [&](int first, int end) {
    for (int y = first; y < end; ++y) yuv_row(size, pixels.data(), y, planes.data());
  });
}

}  // namespace mandelscope::render
