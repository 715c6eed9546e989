#include "devices/gl/gl_backend.hpp"

#include <optional>

#include "base/recently_used.hpp"
#include "colour/paint/glsl.hpp"
#include "devices/gl/gl_buffer.hpp"
#include "devices/gl/gl_frame_maker.hpp"
#include "devices/gl/gl_painter.hpp"
#include "devices/gl/gl_statistics.hpp"
#include "devices/gpu/device_grid.hpp"
#include "gl/program.hpp"
#include "gl/readback.hpp"
#include "resources/resources.hpp"

namespace mandelscope::devices {
namespace {

constexpr std::size_t kMaxLaunchBytes = 1024;
// These are texture units.
constexpr GLuint kOrbitBinding = 5;
constexpr GLuint kSkipsBinding = 6;

class GlCanvas final : public render::Canvas {
 public:
  GlCanvas(const gl::Context& context, gl::Display* display, std::shared_ptr<GlPaintKit> kit, Size size)
      : context_(context), display_(display), painter_(context, std::move(kit), size) {}

  void clear() override { painter_->clear(); }
  void add(render::SampleGrid& grid, const colour::Shading& shading) override {
    auto& own = dynamic_cast<DeviceGrid&>(grid);
    DeviceBuffer* planes = own.channel_buffer();
    painter_->add(GlBuffer::of(own.sample_buffer()), shading,
                  planes != nullptr ? &GlBuffer::of(*planes) : nullptr, own.channel_set());
  }
  void add_light(std::span<const colour::Float4> light, const colour::Shading& shading) override {
    InContext<gl::Buffer> uploaded(context_, context_.api(), light.size_bytes(), light.data());
    add_light(*uploaded, shading);
  }
  void add_light(const gl::Buffer& light, const colour::Shading& shading) {
    painter_->add_light(light, shading);
  }
  void read(std::span<Rgba8> pixels, int x, int y) override { painter_->read(pixels, x, y); }
  void read_linear(std::span<LinearRgb> pixels) override { painter_->read_linear(pixels); }
  std::optional<render::CanvasTexture> to_texture() override {
    return display_ != nullptr ? std::optional(painter_->to_texture(display_->textures)) : std::nullopt;
  }
  std::optional<render::CanvasTexture> to_glowing_texture(const scene::Finishing& finishing) override {
    return display_ != nullptr ? std::optional(painter_->to_texture(display_->textures, finishing))
                               : std::nullopt;
  }

 private:
  const gl::Context& context_;
  gl::Display* display_;
  InContext<GlPainter> painter_;
};

// Most programs are built on first use.
struct Resources {
  explicit Resources(const gl::Api& api)
      : fields(api, kMaxLaunchBytes),
        placeholder(api, sizeof(PackedSkip)),
        counter(api, sizeof(std::uint32_t)),
        clearer(gl::Program::compute(api, shader_source("devices/clear.comp"))) {}

  gl::Buffer fields;
  gl::Buffer placeholder;  // bound where a launch has no buffer
  gl::Readback counter;
  gl::Program clearer;
  RecentlyUsed<Kernel, std::optional<gl::Program>> programs;
  std::optional<GlStatistics> statistics;
  std::shared_ptr<GlPaintKit> paint_kit;
};

class GlDevice final : public Device {
 public:
  explicit GlDevice(GlSetup setup)
      : setup_(std::move(setup)),
        context_(*setup_.context),
        api_(context_.api()),
        resources_(context_, api_) {}

  const gl::Context& context() const { return context_; }

  std::unique_ptr<DeviceBuffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<GlBuffer>(context_, resources_->clearer, bytes);
  }

  void prepare(const Kernel& kernel, const Progress& progress) override {
    std::optional<gl::Program>& program = resources_->programs[kernel];
    if (program || !is_emulated(kernel) || !setup_.compile_apart) return;
    program = gl::Program::cached(api_, source_of(kernel));
    if (!program) setup_.compile_apart(context_.device().name, source_of(kernel), progress);
  }

  void launch(const Kernel& kernel, std::span<const std::byte> fields, const KernelBuffers& buffers,
              Size groups) override {
    Resources& resources = *resources_;
    std::optional<gl::Program>& program = resources.programs[kernel];
    if (!program) program = gl::Program::compute(api_, source_of(kernel));
    resources.fields.write(fields.data(), fields.size());
    resources.fields.bind_uniform(0);
    const auto or_placeholder = [&](DeviceBuffer* buffer) -> gl::Buffer& {
      return buffer != nullptr ? GlBuffer::of(*buffer) : resources.placeholder;
    };
    // As shaders/devices/prelude_glsl.h declares them.
    GLuint binding = 0;
    for (DeviceBuffer* buffer :
         {buffers.samples, kernel.formula ? buffers.uniforms : buffers.saved, buffers.scratch, buffers.ring,
          buffers.counters, buffers.planes, buffers.saved_tallies, buffers.skip_tallies})
      or_placeholder(buffer).bind_storage(binding++);
    or_placeholder(buffers.orbit).bind_texels(kOrbitBinding);
    or_placeholder(buffers.skips).bind_texels(kSkipsBinding);
    program->dispatch(groups.width, groups.height);
  }

  void wait() override {
    context_.make_current();
    rest_while_busy();
    api_.Finish();
    gl::check(api_, "iterating");
  }

  std::uint32_t read_counter(DeviceBuffer& counters, std::size_t index) override {
    gl::Readback& readback = resources_->counter;
    gl::copy_buffer(GlBuffer::of(counters), index * sizeof(std::uint32_t), readback.id(), 0,
                    sizeof(std::uint32_t));
    readback.request();
    rest_while_busy();
    const std::uint32_t value = readback.wait<std::uint32_t>(1).front();
    gl::check(api_, "iterating");
    return value;
  }

  std::optional<colour::Statistics> statistics(DeviceBuffer& samples, std::size_t count) override {
    std::optional<GlStatistics>& statistics = resources_->statistics;
    if (!statistics) statistics.emplace(api_);
    return statistics->measure(GlBuffer::of(samples), count);
  }

  std::unique_ptr<render::Canvas> make_canvas(Size size) override {
    return std::make_unique<GlCanvas>(context_, setup_.display, paint_kit(), size);
  }

  std::unique_ptr<render::FrameMaker> make_frame_maker(Size size) override {
    return make_gl_frame_maker(context_, paint_kit(), size);
  }

 private:
  std::shared_ptr<GlPaintKit> paint_kit() {
    std::shared_ptr<GlPaintKit>& kit = resources_->paint_kit;
    if (!kit) kit = make_paint_kit(api_);
    return kit;
  }

  std::string source_of(const Kernel& kernel) const {
    std::string defines = kernel.has_doubles() ? "#define DOUBLES\n" : "";
    if (kernel.formula) defines += "#define HAS_FORMULA\n";
    if (is_emulated(kernel)) defines += "#define SHORT_CODE\n";
    return defines + shader_source("devices/prelude_glsl.h") + kernel.source(false);
  }

  bool is_emulated(const Kernel& kernel) const {
    return kernel.has_doubles() && gl::emulates_doubles(context_.device());
  }

  // Beside a display the GPU is always busy, and the cores should not be.
  void rest_while_busy() const {
    if (setup_.display != nullptr) gl::Fence(api_).sleep_until_passed();
  }

  GlSetup setup_;
  const gl::Context& context_;
  const gl::Api& api_;
  InContext<Resources> resources_;
};

}  // namespace

render::DeviceInfo describe(const gl::Renderer& device) {
  render::DeviceInfo info =
      with_buffer_limit({.backend = render::BackendKind::Gl,
                         .index = device.index,
                         .name = device.name,
                         .is_gpu = !device.is_software,
                         .has_doubles = device.has_doubles,
                         .emulates_doubles = device.has_doubles && gl::emulates_doubles(device),
                         .vendor = device.vendor},
                        device.max_storage_bytes);
  info.max_orbit_bytes = std::min(info.max_orbit_bytes, device.max_texels * sizeof(glm::uvec4));
  return info;
}

std::unique_ptr<render::Backend> open_gl_backend(GlSetup setup, const render::DeviceInfo& info,
                                                 ThreadPool& pool) {
  return make_device_backend(std::make_unique<GlDevice>(std::move(setup)), info, pool);
}

const gl::Context* context_of(render::Backend& backend) {
  const auto* device = dynamic_cast<const GlDevice*>(device_of(backend));
  return device != nullptr ? &device->context() : nullptr;
}

void add_light(render::Canvas& canvas, const gl::Buffer& light, const colour::Shading& shading) {
  dynamic_cast<GlCanvas&>(canvas).add_light(light, shading);
}

}  // namespace mandelscope::devices
