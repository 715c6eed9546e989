#pragma once

#include <cstdint>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "scene/sample.hpp"
#include "scene/scene.hpp"

namespace mandelscope::bench {

enum class Arithmetic { Float, Double, Fixed128 };

// The textbook loop in plain C++, one pixel at a time, for an unrotated view of the Mandelbrot set.
std::vector<scene::Sample> render_textbook(const scene::Scene& scene, Size size, Arithmetic arithmetic,
                                           ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope::bench
