#pragma once

#include <string>

#include "lowering/program.hpp"
#include "render/backend.hpp"

namespace mandelscope {

// A typed formula that has no deep form, ready for a back end. Its samples do not resume under a higher
// limit, but start again.
struct TypedTask {
  lowering::Program program;
  std::string kernel_text;  // empty for the CPU
  bool depends_on_limit = false;
  bool depends_on_picture = false;
};

// The scene as it is iterated: a typed formula gives way to its deep form, where it has one.
Scene as_iterated(const Scene& scene);

// Whether floats resolve the pixels of a typed formula's view, and the numbers of its program.
bool floats_suffice(const Scene& scene, Size picture, double log2_pixel);

// Gives the task, whose points and channels are settled, its program, and chooses between float and double.
void add_program(Task& task, const Scene& scene, double log2_pixel, Backend& backend,
                 const DeviceInfo& device);

}  // namespace mandelscope
