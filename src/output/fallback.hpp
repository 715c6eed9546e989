#pragma once

#include <functional>

#include "engine/engine.hpp"
#include "output/effort.hpp"

namespace mandelscope {

// Runs the work again on the next device, with a warning, for as long as devices fail and the engine has
// another.
void with_fallback(Engine& engine, Effort& effort, const std::function<void()>& work);

}  // namespace mandelscope
