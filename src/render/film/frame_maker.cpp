#include "render/film/frame_maker.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "colour/paint/glow.hpp"
#include "colour/paint/host_painter.hpp"
#include "colour/paint/paint_loops.hpp"
#include "platform/machine.hpp"
#include "render/film/frame_loops.hpp"

namespace mandelscope::render {
namespace {

// Long enough to repay a thread's waking.
constexpr int kRowsOfARun = kProjectedPatch.height;

// Calls body(first, end) for each run of rows.
template <typename Body>
void for_rows(ThreadPool& pool, int rows, const Body& body) {
  pool.for_each(divide_rounding_up(rows, kRowsOfARun), [&](std::size_t run) {
    const int first = static_cast<int>(run) * kRowsOfARun;
    body(first, std::min(first + kRowsOfARun, rows));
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

bool has_plate(const Finish& finish, int y) {
  return std::ranges::any_of(finish.plates,
                             [&](const Plate& plate) { return y >= plate.y && y < plate.y + plate.height; });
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

  void paint(colour::HostPainter& painter, const colour::Shading& shading) const {
    painter.add(samples, shading, {channels, planes});
  }

  // Copies as much of the grid as fits.
  void copy(SampleGrid& grid, std::size_t first) {
    const std::size_t area = grid.size().area();
    const std::size_t count = std::min(area, samples.size() - first);
    std::copy_n(grid.samples().data(), count, &samples[first]);
    const std::span<const float> values = grid.channel_planes().values;
    for (int plane = 0; plane < channels.planes(); ++plane)
      std::copy_n(&values[plane * area], count, &planes[plane * samples.size() + first]);
  }
};

// The rows of each run are joined in order, so only the row below its last has to be set aside.
void join_all_cells(Keyframe& keyframe, ThreadPool& pool) {
  const std::size_t pitch = keyframe.size.width;
  const auto row = [&](int y) { return std::span(keyframe.texels).subspan(y * pitch, pitch); };
  const int rows = keyframe.size.height - 1;
  std::vector<std::vector<std::uint32_t>> set_aside;
  for (int first = 0; first < rows; first += kRowsOfARun) {
    const std::span below = row(std::min(first + kRowsOfARun, rows));
    set_aside.emplace_back(below.begin(), below.end());
  }
  for_rows(pool, rows, [&](int first, int end) {
    for (int y = first; y < end; ++y)
      join_cells(row(y), y + 1 < end ? row(y + 1) : set_aside[first / kRowsOfARun]);
  });
}

class HostFrameMaker final : public FrameMaker, private Keyframes {
 public:
  HostFrameMaker(Size size, ThreadPool& pool) : size_(size), pool_(pool) {}

  std::size_t max_sector_bytes() const override { return std::numeric_limits<std::size_t>::max(); }

  void make_map(int sectors, std::size_t sector_samples, scene::ChannelSet channels) override {
    map_ = {};
    keyframes_ = {};
    mix_.reset();
    cell_painter_.reset();
    map_.resize(sectors * sector_samples, channels);
  }

  void keep(SampleGrid& strip, int /*sector*/, std::size_t first_sample) override {
    map_.copy(strip, first_sample);
  }

  void clear(int picture) override {
    painter(picture).clear();
    if (picture == 0) mix_.reset();
  }

  void add(int picture, std::span<const Projection> projections, const colour::Shading& shading) override {
    project(projections);
    for (std::size_t index = 0; index < projections.size(); ++index)
      frames_[index].paint(painter(picture), shading);
  }

  void add(int picture, SampleGrid& band, int top, const colour::Shading& shading) override {
    if (band.size() == size_) return painter(picture).add(band.samples(), shading, band.channel_planes());
    HostSamples& frame = frames_.front();
    frame.resize(size_.area(), band.channel_planes().set);
    frame.copy(band, static_cast<std::size_t>(top) * size_.width);
    if (top + band.size().height >= size_.height) frame.paint(painter(picture), shading);
  }

  void add_light(int picture, std::span<const colour::Float4> light) override {
    painter(picture).add_light(light, {});
  }

  void add_glow(int picture, const scene::Finishing& finishing) override {
    if (picture > 0 || !mix_) return painter(picture).add_glow(finishing);
    colour::add_glow_to(mix_whole(*mix_), size_, finishing, pool_);
  }

  Keyframes* keyframes() override { return this; }

  void finish(int slot, const Finish& finish, std::span<const uint> plate_words,
              FrameFormat format) override {
    std::vector<std::byte>& bytes = slots_.at(slot);
    bytes.resize(frame_bytes(size_, format));
    if (format == FrameFormat::Rgba)
      return encode(finish, plate_words, {reinterpret_cast<Rgba8*>(bytes.data()), size_.area()});
    pixels_.resize(size_.area());
    encode(finish, plate_words, pixels_);
    convert_to_yuv(size_, pixels_, bytes, pool_);
  }

  std::span<const std::byte> wait(int slot) override { return slots_.at(slot); }

 private:
  colour::HostPainter& painter(int picture) {
    std::optional<colour::HostPainter>& painter = painters_.at(picture);
    return painter ? *painter : painter.emplace(size_, pool_);
  }

  // Fetching from the map is most of the work, so a patch takes all samples while its part is in the cache.
  void project(std::span<const Projection> projections) {
    const Size size{projections.front().width, projections.front().height};
    std::vector<ProjectionJob> jobs;
    for (const Projection& projection : projections) {
      HostSamples& frame = frames_.at(jobs.size());
      frame.resize(size.area(), map_.channels);
      jobs.push_back(
          {projection, map_.samples.data(), map_.planes.data(), frame.samples.data(), frame.planes.data()});
    }
    for_rows(pool_, size.height, [&](int first, int end) {
      for (int left = 0; left < size.width; left += kProjectedPatch.width) {
        const Region patch{left, first, std::min(kProjectedPatch.width, size.width - left), end - first};
        project_patch(jobs, patch);
      }
    });
  }

  void paint(int slot, std::span<const Projection, Keyframe::kCells> cells,
             const colour::Shading& shading) override {
    static_assert(Keyframe::kCells <= kMostProjections);
    const Size size{cells.front().width, cells.front().height};
    Keyframe& keyframe = keyframes_.at(slot);
    keyframe.size = {2 * size.width, 2 * size.height};
    resize_in_large_pages(keyframe.texels, keyframe.size.area());
    project(cells);
    const bool is_resized = std::exchange(cell_painter_size_, size) != size;
    colour::HostPainter& painter =
        cell_painter_ && !is_resized ? *cell_painter_ : cell_painter_.emplace(size, pool_);
    for (int cell = 0; cell < Keyframe::kCells; ++cell) {
      painter.clear();
      frames_.at(cell).paint(painter, shading);
      for_rows(pool_, size.height, [&](int first, int end) {
        for (int y = first; y < end; ++y)
          store_cells(painter.totals() + static_cast<std::size_t>(y) * size.width, cell, y, keyframe);
      });
    }
    join_all_cells(keyframe, pool_);
  }

  // The work is left to `encode`, which takes each row while it is in the cache.
  void mix(const std::array<KeyframePart, 2>& parts) override {
    mix_.emplace(MixJob{keyframes_, parts});
    is_mixed_whole_ = false;
  }

  colour::Float4* mix_whole(const MixJob& job) {
    if (std::exchange(is_mixed_whole_, true)) return mixed_.data();
    mixed_.resize(size_.area());
    for_rows(pool_, size_.height, [&](int first, int end) {
      for (int y = first; y < end; ++y)
        mix_row(job, y, std::span(mixed_).subspan(static_cast<std::size_t>(y) * size_.width, size_.width));
    });
    return mixed_.data();
  }

  void encode(const Finish& finish, std::span<const uint> plate_words, std::span<Rgba8> pixels) {
    const bool fades = finish.parts[1].weight > 0;
    const bool is_blurred = finish.parts[0].is_blurred != 0;
    const colour::Float4* const totals = !mix_                           ? painter(0).totals()
                                         : is_blurred || is_mixed_whole_ ? mix_whole(*mix_)
                                                                         : nullptr;
    const FinishJob job{finish, {totals, fades ? painter(1).totals() : nullptr}, plate_words.data()};
    for_rows(pool_, size_.height, [&](int first, int end) {
      std::vector<colour::Float4> own(size_.width);
      for (int y = first; y < end; ++y) {
        const std::size_t start = static_cast<std::size_t>(y) * size_.width;
        const colour::Float4* row = own.data();
        if (fades || is_blurred) {
          light_row(job, y, own.data());
        } else if (mix_ && !is_mixed_whole_) {
          mix_row(*mix_, y, own);
        } else {
          row = totals + start;
        }
        if (has_plate(finish, y)) {
          plate_row(job, y, row, own.data());
          row = own.data();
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
  std::array<Keyframe, 2> keyframes_;
  std::optional<colour::HostPainter> cell_painter_;
  Size cell_painter_size_;
  std::optional<MixJob> mix_;  // if it is picture 0
  std::vector<colour::Float4> mixed_;
  bool is_mixed_whole_ = false;  // mixed_ holds the mix, with any glow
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
