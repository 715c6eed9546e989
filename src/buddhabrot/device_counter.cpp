// The chains on a GPU, one to a thread. The cells stay there, and only the picks and the probes come back.
#include <fmt/format.h>

#include <bit>

#include "base/recently_used.hpp"
#include "base/stopwatch.hpp"
#include "buddhabrot/counter.hpp"
#include "colour/paint/glsl.hpp"
#include "devices/gl/gl_backend.hpp"
#include "devices/gl/gl_buffer.hpp"
#include "devices/gpu/launch.hpp"
#include "formula/routine/kernel_text.hpp"
#include "resources/resources.hpp"

namespace mandelscope::buddhabrot {
namespace {

using routine::Bank;
using routine::KernelWriter;

// A word of a chain takes a slot of 8 bytes, whatever its type.
using Slot = std::uint64_t;
// At least as many as EACH_OF_CHAIN lists.
constexpr std::size_t kChainSlots = 32;
constexpr std::size_t kPickSlots = 3;

// A buffer that is made anew only when its size changes.
class SizedBuffer {
 public:
  devices::DeviceBuffer& with(devices::Device& device, std::size_t bytes) {
    if (bytes == bytes_) return *buffer_;
    bytes_ = 0;
    buffer_.reset();
    buffer_ = device.make_buffer(bytes);
    bytes_ = bytes;
    return *buffer_;
  }
  devices::DeviceBuffer* get() const { return buffer_.get(); }
  devices::DeviceBuffer& with_at_least(devices::Device& device, std::size_t bytes) {
    return with(device, std::max(bytes, bytes_));
  }
  std::size_t bytes() const { return bytes_; }

  template <typename T>
  std::vector<T> first(std::size_t count) const {
    std::vector<T> items(count);
    buffer_->read(std::as_writable_bytes(std::span(items)));
    return items;
  }

 private:
  std::unique_ptr<devices::DeviceBuffer> buffer_;
  std::size_t bytes_ = 0;
};

struct WalkKernel {
  devices::Kernel kernel;
  std::vector<double> uniforms;  // of the formula. The rules follow them
};

std::string macros_of(const Walk& walk, std::size_t first_rule) {
  const auto word = [](Bank bank, int index) { return "lane." + KernelWriter::name_of({bank, index}); };
  std::string text = fmt::format("#define IS_UNIFORM {}\n#define NARROWS {}\n#define FIRST_RULE {}u\n",
                                 walk.kind.is_uniform, walk.kind.narrows, first_rule);
  text += "#define EACH_STATE(TAKE)";
  for (int index = 0; index < walk.state_words; ++index)
    text += fmt::format(" TAKE({})", word(Bank::State, index));
  text += "\n#define EACH_VIEW(TAKE)";
  for (int index = 0; index < 2 * WINDOW_WORDS; ++index)
    text += fmt::format(" TAKE({}, {})", word(Bank::View, index), index);
  text += "\n#define EACH_POINT(TAKE)";
  for (int step = 0; step < walk.points(); ++step) {
    const int first = step * WALK_POINT_WORDS;
    text += fmt::format(" TAKE({}u, {}, {})", step, word(Bank::Result, first), word(Bank::Result, first + 1));
  }
  return text + "\n";
}

WalkKernel kernel_of(const Walk& walk) {
  KernelWriter writer(walk.type);
  writer.reserve(Bank::State, walk.state_words);
  writer.reserve(Bank::Own, WALK_OWN_WORDS);
  writer.reserve(Bank::View, 2 * WINDOW_WORDS);
  writer.reserve(Bank::Flag, WALK_PLOTS + 1);
  writer.add("walk", walk.routine);
  auto formula = std::make_shared<devices::FormulaKernel>();
  formula->text = macros_of(walk, writer.uniforms().size()) + shader_source("formula/reals.h") +
                  writer.text() + shader_source("buddhabrot/count.h");
  const bool is_double = walk.type == routine::NumberType::Double;
  const devices::Kernel kernel{.method = is_double ? render::Method::PlainDouble : render::Method::PlainFloat,
                               .formula = formula};
  return {kernel, writer.uniforms()};
}

class DeviceCounter final : public Counter {
 public:
  DeviceCounter(render::Backend& backend, ThreadPool& pool)
      : device_(*devices::device_of(backend)),
        pool_(pool),
        is_gpu_(backend.device().is_gpu),
        colours_on_device_(devices::context_of(backend) != nullptr) {}

  void clear(std::size_t cells, std::size_t gauges) override {
    cells_.with(device_, cells * sizeof(Cell)).fill_with_zeros();
    gauges_.with(device_, gauges * sizeof(Cell)).fill_with_zeros();
  }

  void start(const std::shared_ptr<const Walk>& walk, const Rules& rules,
             std::span<const glm::dvec2> points) override {
    std::optional<WalkKernel>& known = kernels_[walk];
    if (!known) known = kernel_of(*walk);
    kernel_ = known->kernel;
    walk_cost_ = walk->routine.cost() * (kernel_.has_doubles() ? 2 : 1);
    chains_ = static_cast<std::uint32_t>(rules[RULE_CHAINS]);
    is_fresh_ = true;

    std::vector<double> uniforms = known->uniforms;
    uniforms.insert(uniforms.end(), rules.begin(), rules.end());
    const std::vector<float> narrow(uniforms.begin(), uniforms.end());
    const std::span bytes =
        kernel_.has_doubles() ? std::as_bytes(std::span(uniforms)) : std::as_bytes(std::span(narrow));
    upload(bytes, uniforms_.with(device_, bytes.size()));
    const std::uint32_t finished = 0;
    upload(std::as_bytes(std::span(&finished, 1)), *gauges_.get());

    const std::size_t needed = (kChainSlots + walk->state_words) * chains_ * sizeof(Slot);
    if (needed > states_.bytes()) states_.with(device_, needed).fill_with_zeros();
    if (points.empty()) return;
    std::vector<Slot> slots(2 * points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
      slots[index] = slot_of(points[index].x);
      slots[points.size() + index] = slot_of(points[index].y);
    }
    upload(std::as_bytes(std::span(slots)), *states_.get());
  }

  bool advance(double seconds) override {
    const Stopwatch stopwatch;
    do {
      if (launch_chains() == chains_) return true;
    } while (stopwatch.seconds() < seconds);
    return false;
  }

  std::vector<Pick> picks() override {
    const std::vector<Slot> slots = download<Slot>(states_, kPickSlots * chains_);
    std::vector<Pick> picks(chains_);
    for (std::size_t index = 0; index < chains_; ++index) {
      picks[index] = {{real_in(slots[index]), real_in(slots[chains_ + index])},
                      float_in(slots[2 * chains_ + index])};
    }
    return picks;
  }

  std::vector<Cell> first_gauges(std::size_t count) override { return download<Cell>(gauges_, count); }
  std::span<const Cell> cells() override {
    return host_cells_ = download<Cell>(cells_, cells_.bytes() / sizeof(Cell));
  }

  colour::Statistics measure(const Tones& tones) override {
    const std::size_t count = size_of(tones).area();
    devices::DeviceBuffer& samples = samples_.with(device_, count * sizeof(scene::Sample));
    launch_pass(PASS_SAMPLES, tones, {.samples = &samples, .ring = gauges_.get()});
    if (const auto reduced = device_.statistics(samples, count)) return *reduced;
    return colour::statistics_of(samples_.first<scene::Sample>(count), pool_);
  }

  void develop(const Tones& of_cells, const Tones& of_levels, render::Canvas& canvas,
               const colour::Shading& shading) override {
    const auto room_for = [&](SizedBuffer& buffer, const Tones& tones) -> devices::DeviceBuffer& {
      return buffer.with_at_least(device_, size_of(tones).area() * sizeof(colour::Float4));
    };
    const std::size_t count = size_of(of_levels).area();
    devices::DeviceBuffer& light = room_for(light_, of_levels);
    launch_pass(PASS_LEVELS, of_cells, {.ring = cells_.get(), .planes = &room_for(levels_, of_cells)});
    launch_pass(PASS_LIGHT, of_levels, {.ring = levels_.get(), .planes = &light});
    colours_on_device_ ? devices::add_light(canvas, devices::GlBuffer::of(light), shading)
                       : canvas.add_light(light_.first<colour::Float4>(count), shading);
  }

 private:
  // A driver may move a buffer that the host reads or writes into the host's memory, where atomics crawl. So
  // the host touches none that the chains use.
  void upload(std::span<const std::byte> bytes, devices::DeviceBuffer& to) {
    inbox_.with_at_least(device_, bytes.size()).write(bytes, 0);
    copy(*inbox_.get(), to, bytes.size());
  }
  template <typename T>
  std::vector<T> download(const SizedBuffer& from, std::size_t count) {
    copy(*from.get(), outbox_.with_at_least(device_, count * sizeof(T)), count * sizeof(T));
    return outbox_.first<T>(count);
  }
  void copy(devices::DeviceBuffer& from, devices::DeviceBuffer& to, std::size_t bytes) {
    devices::launch(device_, {.mover = "buddhabrot/copy.h"}, {},
                    {.queued = static_cast<std::uint32_t>(bytes / sizeof(std::uint32_t))},
                    {.ring = &to, .counters = &from});
  }

  static float float_in(Slot slot) { return std::bit_cast<float>(static_cast<std::uint32_t>(slot)); }
  double real_in(Slot slot) const {
    return kernel_.has_doubles() ? std::bit_cast<double>(slot) : float_in(slot);
  }
  Slot slot_of(double value) const {
    return kernel_.has_doubles() ? std::bit_cast<Slot>(value)
                                 : std::bit_cast<std::uint32_t>(static_cast<float>(value));
  }

  // Runs one launch, and returns how many chains are done. Launches are kept short, for the driver's watchdog
  // and for the window.
  std::uint32_t launch_chains() {
    constexpr double kLaunchSeconds = 0.008;
    constexpr double kLeastWalks = 4;
    // llvmpipe silently ends a shader's loops after 65535 passes.
    const double most_walks = is_gpu_ ? 1 << 16 : 1 << 10;
    double& operations = operations_per_launch_[kernel_.has_doubles() ? 1 : 0];
    const double walks = std::clamp(operations / (walk_cost_ * chains_), kLeastWalks, most_walks);
    const Stopwatch stopwatch;
    devices::launch(device_, kernel_, {},
                    {.queued = chains_, .budget = static_cast<std::uint32_t>(walks), .fresh = is_fresh_},
                    {.scratch = states_.get(),
                     .ring = cells_.get(),
                     .counters = gauges_.get(),
                     .uniforms = uniforms_.get()});
    is_fresh_ = false;
    const std::uint32_t finished = device_.read_counter(*gauges_.get(), 0);
    // One slow launch may have been a kernel's first, and a quick one may have had few chains left.
    const double overrun = stopwatch.seconds() / kLaunchSeconds;
    if (overrun > 1.5) operations = walks * walk_cost_ * chains_ / std::min(overrun, 4.0);
    if (overrun < 0.5 && finished < chains_ / 2) operations = 2 * walks * walk_cost_ * chains_;
    return finished;
  }

  void launch_pass(std::uint32_t pass, const Tones& tones, devices::KernelBuffers buffers) {
    buffers.counters = &tones_.with(device_, sizeof tones);
    buffers.counters->write(std::as_bytes(std::span(tones)), 0);
    devices::launch(device_, {.mover = "buddhabrot/develop.h"}, {},
                    {.queued = static_cast<std::uint32_t>(size_of(tones).area()), .budget = pass}, buffers);
  }

  devices::Device& device_;
  ThreadPool& pool_;
  bool is_gpu_;
  bool colours_on_device_;
  SizedBuffer cells_, gauges_, states_, uniforms_, tones_, samples_, levels_, light_, inbox_, outbox_;
  RecentlyUsed<std::shared_ptr<const Walk>, std::optional<WalkKernel>, 8> kernels_;
  std::vector<Cell> host_cells_;
  devices::Kernel kernel_;
  double walk_cost_ = 0;
  std::uint32_t chains_ = 0;
  bool is_fresh_ = false;
  std::array<double, 2> operations_per_launch_{};  // in floats and in doubles
};

}  // namespace

std::unique_ptr<Counter> make_device_counter(render::Backend& backend, ThreadPool& pool) {
  return std::make_unique<DeviceCounter>(backend, pool);
}

}  // namespace mandelscope::buddhabrot
