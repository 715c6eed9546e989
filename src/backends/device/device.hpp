#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"

// What OpenGL and OpenCL each have to supply, for the same kernels to run under the same scheduler.
namespace mandelscope {

class DeviceBuffer {
 public:
  virtual ~DeviceBuffer() = default;

  virtual void write(std::span<const std::byte> bytes) = 0;
  // Waits for the device.
  virtual void read(std::span<std::byte> bytes) = 0;
  virtual void fill_with_zeros() = 0;
};

enum class Kernel { PlainFloat, PlainDouble, Perturbed, Shift };
inline constexpr std::size_t kKernelCount = 4;

// Its file in shaders/.
std::string_view file_of(Kernel kernel);

// The kernels' buffers, null where a launch has no use for one.
struct KernelBuffers {
  DeviceBuffer* samples = nullptr;
  DeviceBuffer* saved = nullptr;
  DeviceBuffer* shifted = nullptr;
  DeviceBuffer* ring = nullptr;
  DeviceBuffer* ring_tail = nullptr;
  DeviceBuffer* orbit = nullptr;
  DeviceBuffer* skips = nullptr;

  std::array<DeviceBuffer*, 7> in_binding_order() const {
    return {samples, saved, shifted, ring, ring_tail, orbit, skips};
  }
};

class Device {
 public:
  virtual ~Device() = default;

  virtual std::unique_ptr<DeviceBuffer> make_buffer(std::size_t bytes) = 0;
  // Builds the kernel on first use.
  virtual void launch(Kernel kernel, std::span<const std::byte> job, const KernelBuffers& buffers,
                      Size groups) = 0;
  virtual void wait() = 0;
  // Waits, and gives a buffer's first word.
  virtual std::uint32_t read_counter(DeviceBuffer& counter) = 0;

  // Nothing, and null, where the device leaves these to the host.
  virtual std::optional<Statistics> statistics(DeviceBuffer& /*samples*/, std::size_t /*count*/) {
    return {};
  }
  virtual std::unique_ptr<Canvas> make_canvas(Size /*size*/) { return nullptr; }
};

// Fills in the limits that follow from the size of the largest buffer.
DeviceInfo with_buffer_limit(DeviceInfo info, std::size_t max_buffer_bytes);

std::unique_ptr<Backend> make_device_backend(std::unique_ptr<Device> device, const DeviceInfo& info,
                                             ThreadPool& pool);

}  // namespace mandelscope
