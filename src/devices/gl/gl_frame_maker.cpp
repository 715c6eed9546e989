#include "devices/gl/gl_frame_maker.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "colour/paint/glsl.hpp"
#include "devices/gl/gl_buffer.hpp"
#include "devices/gpu/device_grid.hpp"
#include "resources/resources.hpp"

namespace mandelscope::devices {
namespace {

// Samples with their channels. A buffer is never empty, so that it can be bound.
struct GlSamples {
  GlSamples(const gl::Api& api, std::size_t count, scene::ChannelSet set)
      : channels(set),
        samples(api, count * sizeof(scene::Sample)),
        planes(api, std::max<std::size_t>(set.planes() * count, 1) * sizeof(float)) {}

  scene::ChannelSet channels;
  gl::Buffer samples;
  gl::Buffer planes;
};

struct FrameSlot {
  std::optional<gl::Readback> buffer;
  std::size_t bytes = 0;
};

struct FrameObjects {
  explicit FrameObjects(const gl::Api& api)
      : project(gl::Program::compute(api, shader_source("render/film/project.comp"))),
        finish(gl::Program::compute(api, shader_source("render/film/finish.comp"))),
        fields(api, std::max(sizeof(render::Projection), sizeof(render::Finish))),
        plate_words(api, sizeof(uint)) {}

  gl::Program project;
  gl::Program finish;
  std::optional<gl::Program> yuv;
  gl::Buffer fields;
  gl::Buffer plate_words;
  std::vector<GlSamples> sectors;
  std::optional<GlSamples> frame;
  std::array<std::optional<GlPainter>, 2> painters;
  std::optional<gl::Buffer> light;
  std::optional<gl::Buffer> pixels;
  std::array<FrameSlot, render::FrameMaker::kSlots> slots;
};

class GlFrameMaker final : public render::FrameMaker {
 public:
  GlFrameMaker(const gl::Context& context, std::shared_ptr<GlPaintKit> kit, Size size)
      : api_(context.api()),
        max_sector_bytes_(std::min<std::size_t>(context.device().max_storage_bytes, (1U << 31) - 1)),
        kit_(std::move(kit)),
        size_(size),
        objects_(context, api_) {}

  std::size_t max_sector_bytes() const override { return max_sector_bytes_; }

  void make_map(int sectors, std::size_t sector_samples, scene::ChannelSet channels) override {
    objects_->sectors.clear();
    objects_->frame.reset();
    for (int sector = 0; sector < sectors; ++sector)
      objects_->sectors.emplace_back(api_, sector_samples, channels);
  }

  void keep(render::SampleGrid& strip, int sector, std::size_t first_sample) override {
    auto& grid = dynamic_cast<DeviceGrid&>(strip);
    const GlSamples& to = objects_->sectors.at(sector);
    const std::size_t area = strip.size().area();
    const std::size_t sector_samples = to.samples.bytes() / sizeof(scene::Sample);
    copy(GlBuffer::of(grid.sample_buffer()), 0, to.samples, first_sample, area, sizeof(scene::Sample));
    for (int plane = 0; plane < to.channels.planes(); ++plane) {
      copy(GlBuffer::of(*grid.channel_buffer()), plane * area, to.planes,
           plane * sector_samples + first_sample, area, sizeof(float));
    }
  }

  void clear(int picture) override { painter(picture).clear(); }

  void add(int picture, std::span<const render::Projection> projections,
           const colour::Shading& shading) override {
    for (const render::Projection& projection : projections) add_one(picture, projection, shading);
  }

  void add(int picture, render::SampleGrid& band, int /*top*/, const colour::Shading& shading) override {
    auto& grid = dynamic_cast<DeviceGrid&>(band);
    DeviceBuffer* planes = grid.channel_buffer();
    painter(picture).add(GlBuffer::of(grid.sample_buffer()), shading,
                         planes != nullptr ? &GlBuffer::of(*planes) : nullptr, grid.channel_set());
  }

  void add_light(int picture, std::span<const colour::Float4> light) override {
    gl::Buffer& uploaded =
        objects_->light ? *objects_->light : objects_->light.emplace(api_, light.size_bytes());
    uploaded.write(light.data(), light.size_bytes());
    painter(picture).add_light(uploaded, {});
  }

  void add_glow(int picture, const scene::Finishing& finishing) override {
    painter(picture).add_glow(finishing);
  }

  void finish(int slot, const render::Finish& finish, std::span<const uint> plate_words,
              render::FrameFormat format) override {
    FrameObjects& objects = *objects_;
    FrameSlot& to = objects.slots.at(slot);
    to.bytes = render::frame_bytes(size_, format);
    gl::Readback& output =
        to.buffer ? *to.buffer
                  : to.buffer.emplace(api_, render::frame_bytes(size_, render::FrameFormat::Rgba));
    if (plate_words.size_bytes() > objects.plate_words.bytes())
      objects.plate_words = gl::Buffer(api_, plate_words.size_bytes());
    if (!plate_words.empty()) objects.plate_words.write(plate_words.data(), plate_words.size_bytes());
    objects.fields.write(&finish, sizeof finish);
    objects.fields.bind_uniform(0);
    painter(finish.parts[1].weight > 0 ? 1 : 0).totals().bind_storage(1);
    painter(0).totals().bind_storage(0);
    objects.plate_words.bind_storage(2);
    if (format == render::FrameFormat::Rgba) {
      output.bind_storage(3);
      run_over(objects.finish, size_);
    } else {
      finish_as_yuv(output, to.bytes);
    }
    output.request();
  }

  std::span<const std::byte> wait(int slot) override {
    FrameSlot& from = objects_->slots.at(slot);
    return from.buffer ? from.buffer->wait<std::byte>(from.bytes) : std::span<const std::byte>();
  }

 private:
  void add_one(int picture, const render::Projection& projection, const colour::Shading& shading) {
    FrameObjects& objects = *objects_;
    const GlSamples& frame =
        objects.frame ? *objects.frame
                      : objects.frame.emplace(api_, size_.area(), objects.sectors.front().channels);
    objects.fields.write(&projection, sizeof projection);
    objects.fields.bind_uniform(0);
    frame.samples.bind_storage(2);
    frame.planes.bind_storage(3);
    objects.project.use();
    for (int sector = 0; sector < projection.sectors; ++sector) {
      objects.sectors.at(sector).samples.bind_storage(0);
      objects.sectors.at(sector).planes.bind_storage(1);
      api_.Uniform1i(0, sector);
      run_over(objects.project, size_);
    }
    painter(picture).add(frame.samples, shading, &frame.planes, frame.channels);
  }

  static void run_over(const gl::Program& program, Size size) {
    program.dispatch(divide_rounding_up(size.width, FILM_GROUP_SIDE),
                     divide_rounding_up(size.height, FILM_GROUP_SIDE));
  }

  GlPainter& painter(int picture) {
    std::optional<GlPainter>& painter = objects_->painters.at(picture);
    return painter ? *painter : painter.emplace(kit_, size_);
  }

  // Copies `count` elements of that many bytes.
  static void copy(const gl::Buffer& from, std::size_t from_first, const gl::Buffer& to, std::size_t to_first,
                   std::size_t count, std::size_t bytes) {
    gl::copy_buffer(from, from_first * bytes, to.id(), to_first * bytes, count * bytes);
  }

  void finish_as_yuv(const gl::Readback& output, std::size_t bytes) {
    constexpr int kWordsAcross = 1024;
    FrameObjects& objects = *objects_;
    const gl::Program& yuv =
        objects.yuv ? *objects.yuv
                    : objects.yuv.emplace(gl::Program::compute(api_, shader_source("render/film/yuv.comp")));
    const gl::Buffer& pixels =
        objects.pixels ? *objects.pixels
                       : objects.pixels.emplace(api_, render::frame_bytes(size_, render::FrameFormat::Rgba));
    pixels.bind_storage(3);
    run_over(objects.finish, size_);
    pixels.bind_storage(0);
    output.bind_storage(3);
    yuv.use();
    api_.Uniform2i(0, size_.width, size_.height);
    run_over(yuv, {kWordsAcross, static_cast<int>(divide_rounding_up(bytes, kWordsAcross * sizeof(uint)))});
  }

  const gl::Api& api_;
  std::size_t max_sector_bytes_;
  std::shared_ptr<GlPaintKit> kit_;
  Size size_;
  InContext<FrameObjects> objects_;
};

}  // namespace

std::unique_ptr<render::FrameMaker> make_gl_frame_maker(const gl::Context& context,
                                                        std::shared_ptr<GlPaintKit> kit, Size size) {
  return std::make_unique<GlFrameMaker>(context, std::move(kit), size);
}

}  // namespace mandelscope::devices
