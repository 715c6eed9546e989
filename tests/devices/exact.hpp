#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <vector>

#include "devices/engine.hpp"
#include "modules.hpp"

// An oracle that shares no code with the engine but for the MPFR wrapper.
namespace mandelscope {

Scene scene_at(const std::string& re, const std::string& im, const std::string& zoom,
               std::uint64_t iterations);

// A seeded walk along the boundary of the set, or of a Julia set, to a view with detail at that depth.
Scene random_place(unsigned seed, int octaves, const std::optional<DecimalComplex>& julia = {},
                   const graph::Lines& formula = {});

struct Picture {
  Size size;
  std::vector<Sample> samples;
  Task task;
  std::vector<float> planes;

  double at(Channel channel, std::size_t index, int part = 0) const {
    return ChannelPlanes{task.channels.set, planes}.plane(channel, part)[index];
  }
};

Picture render_whole(Engine& engine, const Scene& scene, Size size);

// Whether that many well-conditioned pixels that escape are right, and up to ten that are drawn as inside.
testing::AssertionResult is_right(const Scene& scene, const Picture& picture, int escaping_wanted = 100);

using ExactPoint = std::complex<long double>;
// Of a position in pixels: z after 0, 1, 2... steps, until it has escaped or the scene's limit is reached.
std::vector<ExactPoint> exact_orbit(const Scene& scene, Size size, glm::dvec2 position);

// Each back end as most users have it: the CPU in doubles, and the devices in floats.
inline auto usual_engines() {
  return testing::Values(EngineOptions{.backend = BackendKind::Cpu},
                         EngineOptions{.backend = BackendKind::Gl, .doubles = false},
                         EngineOptions{.backend = BackendKind::OpenCl, .doubles = false});
}

inline std::string name_of_engine(const testing::TestParamInfo<EngineOptions>& test) {
  return std::string(name_of(test.param.backend)) + (test.param.doubles ? "" : "_no_doubles");
}

// Infinite where a sample did not escape.
std::vector<double> values_of(std::span<const Sample> samples);

}  // namespace mandelscope
