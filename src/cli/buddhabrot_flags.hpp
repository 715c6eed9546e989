#pragma once

#include <functional>

#include "cli/arguments.hpp"
#include "scene/scene.hpp"

namespace mandelscope::cli {

// What --buddhabrot and the flags that adjust one do to a scene. The function throws InputError if such a
// flag finds no Buddhabrot to adjust.
std::function<void(scene::Scene&)> read_buddhabrot_flags(const CommandLine& arguments);

}  // namespace mandelscope::cli
