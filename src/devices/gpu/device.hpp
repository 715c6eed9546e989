#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/thread_pool.hpp"
#include "devices/gpu/formula_kernel.hpp"
#include "render/backend.hpp"
#include "render/film/frame_maker.hpp"

// What OpenGL and OpenCL each have to supply, for the same kernels to run under the same scheduler.
namespace mandelscope::devices {

class DeviceBuffer {
 public:
  virtual ~DeviceBuffer() = default;

  virtual void write(std::span<const std::byte> bytes, std::size_t offset) = 0;
  // Waits for the device.
  virtual void read(std::span<std::byte> bytes) = 0;
  virtual void fill_with_zeros() = 0;
};

// What of a task's channels is compiled into its kernel.
struct TallyKind {
  std::uint32_t bits = 0;  // as in colour/channels/tally_layout.h
  std::string terms;       // the functions of its statistics

  auto operator<=>(const TallyKind&) const = default;
};

// What of a task's reference is compiled into its kernel.
struct OrbitKind {
  bool has_waypoints = false;
  bool has_laps = false;
  bool has_cycle = false;

  auto operator<=>(const OrbitKind&) const = default;
};

// What a launch computes. A device builds a program for each, on first use.
struct Kernel {
  std::optional<render::Method> method;  // none for the kernels that only move samples
  OrbitKind orbit;
  TallyKind tally;
  std::shared_ptr<const FormulaKernel> formula;  // null for z^2 + c's own kernels
  std::string_view mover;                        // the shader of a kernel that only moves samples
  bool is_warped = false;

  bool is_plain() const { return method && !render::is_perturbed(*method); }
  bool has_doubles() const { return method == render::Method::PlainDouble; }
  bool can_use_vectors() const { return is_plain() && !formula; }
  // The kernel's text, to follow a language's prelude. With `vectors`, a thread of a plain kernel takes
  // several samples.
  std::string source(bool vectors) const;

  // Formulas that differ only in their uniforms have one kernel.
  bool operator==(const Kernel& other) const;
};

// The kernels' buffers, null where a launch has no use for one.
struct KernelBuffers {
  DeviceBuffer* samples = nullptr;
  DeviceBuffer* saved = nullptr;
  DeviceBuffer* scratch = nullptr;
  DeviceBuffer* ring = nullptr;
  DeviceBuffer* counters = nullptr;
  DeviceBuffer* orbit = nullptr;
  DeviceBuffer* skips = nullptr;
  DeviceBuffer* planes = nullptr;
  DeviceBuffer* saved_tallies = nullptr;
  DeviceBuffer* skip_tallies = nullptr;
  DeviceBuffer* uniforms = nullptr;

  // The buffers, in the order of the arguments of OpenCL's kernels.
  std::array<DeviceBuffer*, 11> in_argument_order() const {
    return {samples, saved,  scratch,       ring,         counters, orbit,
            skips,   planes, saved_tallies, skip_tallies, uniforms};
  }
};

class Device {
 public:
  virtual ~Device() = default;

  virtual std::unique_ptr<DeviceBuffer> make_buffer(std::size_t bytes) = 0;
  // A chance to build a kernel in a way that can be cancelled.
  virtual void prepare(const Kernel& /*kernel*/, const Progress& /*progress*/) {}
  // Builds the kernel on first use.
  virtual void launch(const Kernel& kernel, std::span<const std::byte> fields, const KernelBuffers& buffers,
                      Size groups) = 0;
  virtual void wait() = 0;
  // Waits, and gives one of a buffer's first few words.
  virtual std::uint32_t read_counter(DeviceBuffer& counters, std::size_t index) = 0;

  // Nothing, and null, where the device leaves these to the host.
  virtual std::optional<colour::Statistics> statistics(DeviceBuffer& /*samples*/, std::size_t /*count*/) {
    return {};
  }
  virtual std::unique_ptr<render::Canvas> make_canvas(Size /*size*/) { return nullptr; }
  virtual std::unique_ptr<render::FrameMaker> make_frame_maker(Size /*size*/) { return nullptr; }
};

// Fills in the limits that follow from the size of the largest buffer.
render::DeviceInfo with_buffer_limit(render::DeviceInfo info, std::size_t max_buffer_bytes);

std::unique_ptr<render::Backend> make_device_backend(std::unique_ptr<Device> device,
                                                     const render::DeviceInfo& info, ThreadPool& pool);
// Null unless make_device_backend made it.
Device* device_of(render::Backend& backend);

}  // namespace mandelscope::devices
