#pragma once

#include <cstdint>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "model/sample.hpp"
#include "model/scene.hpp"

namespace mandelscope {

enum class Arithmetic { Float, Double, Fixed128 };

// The textbook loop in plain C++, one pixel at a time, for an unrotated view of the Mandelbrot set.
std::vector<Sample> render_textbook(const Scene& scene, Size size, Arithmetic arithmetic, ThreadPool& pool,
                                    const Progress& progress);

}  // namespace mandelscope
