#include <array>
#include <bit>
#include <map>

#include "devices/gl/gl_backend.hpp"
#include "devices/gl/gl_buffer.hpp"
#include "devices/gl/gl_painter.hpp"
#include "devices/gpu/device_grid.hpp"
#include "landscape/terrain.hpp"
#include "resources/resources.hpp"

namespace mandelscope::landscape {
namespace {

constexpr int kGroupsToATile = TILE_TEXELS / 256;  // in keep.comp and gather.comp

// The uniform block of landscape/cast.comp.
struct WorldUniforms {
  Scenery scenery;
  std::array<Level, MAX_LEVELS> levels;
};

static_assert(sizeof(Scenery) % 16 == 0 && sizeof(Level) % 16 == 0);

// A buffer that is replaced when it is too small. It is never empty, so that it can be bound.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(const gl::Api& api) : buffer_(api, kLeastBytes) {}

  // Grows to that size, and loses its contents if it does.
  void reserve(std::size_t bytes) {
    if (bytes <= buffer_.bytes()) return;
    buffer_ = gl::Buffer(buffer_.api(), kLeastBytes);  // the old memory goes first
    buffer_ = gl::Buffer(buffer_.api(), bytes);
  }

  // Grows to that size, and keeps its contents.
  void extend(std::size_t bytes) {
    if (bytes <= buffer_.bytes()) return;
    gl::Buffer larger(buffer_.api(), bytes);
    gl::copy_buffer(buffer_, 0, larger.id(), 0, buffer_.bytes());
    buffer_ = std::move(larger);
  }

  template <typename Value>
  void fill(std::span<const Value> values) {
    reserve(std::bit_ceil(values.size_bytes()));
    if (!values.empty()) buffer_.write(values.data(), values.size_bytes());
  }

  const gl::Buffer& get() const { return buffer_; }

 private:
  static constexpr std::size_t kLeastBytes = 16;

  gl::Buffer buffer_;
};

void bind_in_order(std::initializer_list<const gl::Buffer*> buffers) {
  for (GLuint binding = 0; const gl::Buffer* buffer : buffers) buffer->bind_storage(binding++);
}

struct GlSheet final : LightSheet {
  GlSheet(const gl::Context& context, Size size)
      : light(context, context.api(), size.area() * 4 * sizeof(float)) {
    light->fill_with_zeros();
  }

  void add_to(render::Canvas& canvas, const colour::Shading& shading) override {
    devices::add_light(canvas, *light, shading);
  }

  devices::InContext<gl::Buffer> light;
};

struct TerrainObjects {
  explicit TerrainObjects(const gl::Api& context) : api(context) {}

  const gl::Api& api;
  gl::Program keep = gl::Program::compute(api, shader_source("landscape/keep.comp"));
  gl::Program gather = gl::Program::compute(api, shader_source("landscape/gather.comp"));
  gl::Program refine = gl::Program::compute(api, shader_source("landscape/refine.comp"));
  gl::Program bound = gl::Program::compute(api, shader_source("landscape/refine.comp"), {"BOUNDS"});
  gl::Program cast = gl::Program::compute(api, shader_source("landscape/cast.comp"));
  std::shared_ptr<devices::GlPaintKit> paint_kit = devices::make_paint_kit(api);
  std::map<int, devices::GlPainter> painters;  // by the tiles in their stack

  gl::Buffer profile{api, sizeof(Profile)};
  gl::Buffer world{api, sizeof(WorldUniforms)};
  gl::Buffer volley{api, sizeof(Volley)};
  GrowingBuffer arrivals{api};
  GrowingBuffer kept_samples{api};
  GrowingBuffer kept_planes{api};
  // Tiles are painted as one narrow grid, a stack.
  GrowingBuffer stacked_samples{api};
  GrowingBuffer stacked_planes{api};
  GrowingBuffer wanted{api};
  GrowingBuffer tiles{api};
  GrowingBuffer pages{api};
  GrowingBuffer heights{api};
  GrowingBuffer hollows{api};
  GrowingBuffer colours{api};
  GrowingBuffer bounds{api};
};

class GlTerrain final : public Terrain {
 public:
  explicit GlTerrain(const gl::Context& context)
      : context_(context),
        api_(context.api()),
        max_bytes_(std::min<std::size_t>(context.device().max_storage_bytes, kKeptBytes)),
        objects_(context, api_) {}

  std::size_t most_kept_tiles(int planes) const override {
    const std::size_t sample_bytes = TILE_TEXELS * sizeof(scene::Sample);
    const std::size_t plane_bytes = planes * sizeof(float) * TILE_TEXELS;
    return std::min(kKeptBytes / (sample_bytes + plane_bytes),
                    max_bytes_ / std::max(sample_bytes, plane_bytes));
  }

  void make_room(std::size_t tiles, scene::ChannelSet channels) override {
    channels_ = channels;
    objects_->kept_samples.extend(tiles * TILE_TEXELS * sizeof(scene::Sample));
    objects_->kept_planes.extend(tiles * TILE_TEXELS * channels.planes() * sizeof(float));
  }

  void keep(render::SampleGrid& grid, std::span<const Arrival> arrivals) override {
    auto& own = dynamic_cast<devices::DeviceGrid&>(grid);
    const gl::Buffer& samples = devices::GlBuffer::of(own.sample_buffer());
    devices::DeviceBuffer* planes = own.channel_buffer();
    TerrainObjects& objects = *objects_;
    objects.arrivals.fill(arrivals);
    bind_in_order({&samples, planes != nullptr ? &devices::GlBuffer::of(*planes) : &samples,
                   &objects.kept_samples.get(), &objects.kept_planes.get(), &objects.arrivals.get()});
    objects.keep.use();
    api_.Uniform2i(0, grid.size().width, grid.size().height);
    api_.Uniform1i(1, channels_.planes());
    objects.keep.dispatch(kGroupsToATile, arrivals.size());
  }

  void build(const Atlas& atlas, const Scenery& scenery, const Profile& profile,
             colour::Shading shading) override {
    TerrainObjects& objects = *objects_;
    const std::size_t slots = std::bit_ceil(atlas.tiles.size());
    for (GrowingBuffer* buffer : {&objects.heights, &objects.hollows, &objects.colours})
      buffer->reserve(slots * TILE_TEXELS * sizeof(float));
    objects.bounds.reserve(slots * 2 * sizeof(float));
    objects.tiles.fill(std::span(atlas.tiles));
    objects.pages.fill(std::span(atlas.pages));
    objects.profile.write(&profile, sizeof profile);
    objects.profile.bind_uniform(1);
    WorldUniforms world{scenery};
    std::ranges::copy(atlas.levels, world.levels.begin());
    objects.world.write(&world, sizeof world);

    const double height = shading.picture_height;
    for (std::size_t level = atlas.levels.size(); level-- > 0;) {
      const float texel = atlas.levels[level].texel;
      shading.picture_height = height / texel;
      const int end = atlas.first_slots[level + 1];
      for (int first = atlas.first_slots[level]; first < end; first += kTallestStack)
        build_stack(first, std::min(kTallestStack, end - first), texel, shading);
    }
  }

  std::unique_ptr<LightSheet> make_sheet(Size size) override {
    return std::make_unique<GlSheet>(context_, size);
  }

  void cast(const Volley& volley, LightSheet& sheet) override {
    constexpr int kGroupSide = 8;
    TerrainObjects& objects = *objects_;
    objects.volley.write(&volley, sizeof volley);
    objects.world.bind_uniform(0);
    objects.volley.bind_uniform(1);
    bind_in_order({&objects.heights.get(), &objects.hollows.get(), &objects.colours.get(),
                   &objects.bounds.get(), &objects.pages.get(), &*dynamic_cast<GlSheet&>(sheet).light});
    objects.cast.dispatch(divide_rounding_up(volley.width, kGroupSide),
                          divide_rounding_up(volley.height, kGroupSide));
    gl::Fence(api_).sleep_until_passed();
    gl::check(api_, "drawing a landscape");
  }

 private:
  static constexpr int kTallestStack = 512;

  void build_stack(int first_slot, int count, float texel, const colour::Shading& shading) {
    TerrainObjects& objects = *objects_;
    const auto capacity = static_cast<int>(std::bit_ceil(static_cast<unsigned>(count)));
    const int texels = capacity * TILE_TEXELS;
    objects.stacked_samples.reserve(texels * sizeof(scene::Sample));
    objects.stacked_planes.reserve(texels * sizeof(float) * channels_.planes());
    objects.wanted.reserve(texels * sizeof(float));
    const auto start = [&](const gl::Program& program) {
      program.use();
      api_.Uniform1i(0, first_slot);
      api_.Uniform1f(1, texel);
    };

    bind_in_order({&objects.stacked_samples.get(), &objects.stacked_planes.get(), &objects.kept_samples.get(),
                   &objects.kept_planes.get(), &objects.wanted.get(), &objects.tiles.get()});
    start(objects.gather);
    api_.Uniform1i(2, channels_.planes());
    api_.Uniform1i(3, channels_.plane_of(scene::Channel::Distance));
    api_.Uniform1i(4, texels);
    objects.gather.dispatch(kGroupsToATile, count);

    devices::GlPainter& painter =
        objects.painters.try_emplace(capacity, objects.paint_kit, Size{TILE_SIDE, capacity * TILE_SIDE})
            .first->second;
    painter.clear();
    painter.add(objects.stacked_samples.get(), shading, &objects.stacked_planes.get(), channels_);

    bind_in_order({&objects.heights.get(), &objects.hollows.get(), &objects.colours.get(), &painter.totals(),
                   &objects.wanted.get(), &objects.tiles.get(), &objects.stacked_samples.get()});
    start(objects.refine);
    objects.refine.dispatch(TILE_SIDE - 2 * TILE_RIM, count);
    objects.bounds.get().bind_storage(3);
    start(objects.bound);
    objects.bound.dispatch(1, count);
  }

  const gl::Context& context_;
  const gl::Api& api_;
  std::size_t max_bytes_;
  scene::ChannelSet channels_;
  devices::InContext<TerrainObjects> objects_;
};

}  // namespace

std::unique_ptr<Terrain> make_gl_terrain(const gl::Context& context) {
  return std::make_unique<GlTerrain>(context);
}

}  // namespace mandelscope::landscape
