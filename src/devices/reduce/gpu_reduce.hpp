#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "gl/objects.hpp"
#include "gl/program.hpp"
#include "gl/readback.hpp"

namespace mandelscope::devices {

enum class ReduceOp { Sum, Min, Max };

// The statistics of the finite values. Pixels that did not escape are +inf, and so are skipped.
struct Summary {
  std::uint64_t count = 0;
  std::uint64_t infinite = 0;  // how many values were +inf; -inf and NaN are counted nowhere
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  double mean = 0;
  double variance = 0;  // of the population
};

// Equal steps from `low` to `high`. A finite value outside them counts in the nearest bin.
struct HistogramBins {
  static constexpr int kMaxCount = 4096;

  int count = 256;
  double low = 0;
  double high = 1;
  bool logarithmic = false;  // the steps are of log(1 + value - low)
};

// Reduces the first `count` floats of a shader storage buffer. It needs OpenGL 4.3, and changes the current
// program and storage bindings 0 to 2. A count of 0 or less is an empty input; one over the maximum throws
// std::out_of_range. Each shader is built when it is first needed.
class GpuReduce {
 public:
  static constexpr std::int64_t kLargestCount = std::numeric_limits<std::int32_t>::max();

  // To reduce something other than floats, give as `source` GLSL that takes the place of
  // shaders/devices/reduce/floats.glsl.
  GpuReduce(const gl::Api& api, std::int64_t max_count, std::string source = {});

  // These wait for the device. An empty input gives 0, +inf and -inf, and a mean of 0.
  float run(GLuint buffer, std::int64_t count, ReduceOp op);
  float mean(GLuint buffer, std::int64_t count);
  std::vector<std::uint32_t> histogram(GLuint buffer, std::int64_t count, const HistogramBins& bins);

  // Starts the fused pass and returns at once. It replaces any that was not collected.
  void start(GLuint buffer, std::int64_t count);
  // The result of the last start, once the device has finished it. Never waits.
  std::optional<Summary> poll();
  // Starts the fused pass and waits for it.
  Summary summarise(GLuint buffer, std::int64_t count);

 private:
  void check_count(std::int64_t count) const;
  const gl::Program& built(std::optional<gl::Program>& program, const char* file,
                           const char* define = nullptr);
  std::size_t launch(const gl::Program& program, GLuint buffer, std::int64_t count);
  double reduce(GLuint buffer, std::int64_t count, ReduceOp op);
  Summary collect();

  const gl::Api* api_;
  std::int64_t max_count_;
  std::string source_;
  std::array<std::optional<gl::Program>, 3> single_programs_;  // by ReduceOp
  std::optional<gl::Program> fused_program_;
  std::optional<gl::Program> histogram_program_;
  gl::Readback single_partials_;
  gl::Readback fused_partials_;
  gl::Buffer bins_;
  std::size_t fused_groups_ = 0;
};

}  // namespace mandelscope::devices
