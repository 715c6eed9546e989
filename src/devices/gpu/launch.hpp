#pragma once

#include <glm/vec4.hpp>

#include "devices/gpu/device.hpp"
#include "render/region_queue.hpp"

namespace mandelscope::devices {

using vec4 = glm::vec4;
using ivec4 = glm::ivec4;
using uvec4 = glm::uvec4;
#include "devices/layout.h"

inline constexpr std::size_t kSavedPointBytes = 16;

// What a launch does, beyond what its task says.
struct Slice {
  render::Lattice lattice;   // the samples to start,
  std::uint32_t queued = 0;  // or else how many to resume from the ring
  std::uint32_t spread = 0;  // by one thread in 2^spread
  std::uint32_t ring_head = 0;
  std::uint32_t ring_size = 1;
  std::uint32_t budget = 0;
  std::uint64_t first_resumable_count = 0;
  std::uint32_t state_slots = 0;  // of the StateBuffer
  bool saves_by_ring = false;
  bool fresh = false;
  bool watches_circuits = false;
  glm::ivec2 shift{0};

  std::size_t threads() const { return queued > 0 ? std::size_t{queued} << spread : lattice.size(); }
};

// A number below 8 as a kernel replays it: its high and its low word.
glm::uvec2 replay_words(double value);

void launch(Device& device, const Kernel& kernel, const render::Task& task, const Slice& slice,
            const KernelBuffers& buffers);

}  // namespace mandelscope::devices
