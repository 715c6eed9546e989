#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "engine/engine.hpp"

// An oracle that shares no code with the engine but for the MPFR wrapper.
namespace mandelscope {

Scene scene_at(const std::string& re, const std::string& im, const std::string& zoom,
               std::uint64_t iterations);

// A seeded walk along the boundary of the set, or of a Julia set, to a view with detail at that depth.
Scene random_place(unsigned seed, int octaves, const std::optional<DecimalComplex>& julia = {},
                   const Formula& formula = {});

struct Picture {
  Size size;
  std::vector<Sample> samples;
  Task task;
};

Picture render(Engine& engine, const Scene& scene, Size size);

// Whether that many well-conditioned pixels that escape are right, and up to ten that are drawn as inside.
testing::AssertionResult is_right(const Scene& scene, const Picture& picture, int escaping_wanted = 100);

// Infinite where a sample did not escape.
std::vector<double> values_of(std::span<const Sample> samples);

}  // namespace mandelscope
