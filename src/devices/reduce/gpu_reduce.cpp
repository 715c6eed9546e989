#include "devices/reduce/gpu_reduce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/geometry.hpp"
#include "resources/resources.hpp"

namespace mandelscope::devices {
namespace {

constexpr std::int64_t kGroupSize = 256;
// Enough to fill the largest GPUs, and few enough for the host to finish the reduction in double.
constexpr std::int64_t kMaxGroups = 512;
constexpr std::int64_t kLeastValuesPerThread = 32;

// As in shaders/devices/reduce/fused.comp.
struct Partial {
  float least;
  float greatest;
  float pivot;
  float mean;
  float squares;
  std::uint32_t finite;
  std::uint32_t infinite;

  double absolute_mean() const { return double{pivot} + double{mean}; }
};

Summary summary_of(std::span<const Partial> partials) {
  Summary summary;
  double origin = 0;
  double sum = 0;
  double squares = 0;
  for (const Partial& partial : partials) {
    summary.infinite += partial.infinite;
    if (partial.finite == 0) continue;
    if (summary.count == 0) origin = partial.absolute_mean();
    const double apart = partial.absolute_mean() - origin;
    summary.count += partial.finite;
    summary.min = std::min(summary.min, double{partial.least});
    summary.max = std::max(summary.max, double{partial.greatest});
    sum += apart * partial.finite;
    squares += partial.squares + apart * apart * partial.finite;
  }
  if (summary.count == 0) return summary;
  const double shift = sum / static_cast<double>(summary.count);
  summary.mean = origin + shift;
  summary.variance = std::max(squares / static_cast<double>(summary.count) - shift * shift, 0.0);
  return summary;
}

}  // namespace

GpuReduce::GpuReduce(const gl::Api& api, std::int64_t max_count, std::string source)
    : api_(&api),
      max_count_(max_count),
      source_(source.empty() ? shader_source("devices/reduce/floats.glsl") : std::move(source)),
      single_partials_(api, kMaxGroups * sizeof(float)),
      fused_partials_(api, kMaxGroups * sizeof(Partial)),
      bins_(api, HistogramBins::kMaxCount * sizeof(std::uint32_t)) {
  if (max_count > kLargestCount) {
    throw std::out_of_range(fmt::format("a reduction takes at most {} values", kLargestCount));
  }
}

float GpuReduce::run(GLuint buffer, std::int64_t count, ReduceOp op) {
  return static_cast<float>(reduce(buffer, count, op));
}

float GpuReduce::mean(GLuint buffer, std::int64_t count) {
  return count > 0 ? static_cast<float>(reduce(buffer, count, ReduceOp::Sum) / static_cast<double>(count))
                   : 0;
}

std::vector<std::uint32_t> GpuReduce::histogram(GLuint buffer, std::int64_t count,
                                                const HistogramBins& bins) {
  check_count(count);
  if (bins.count < 1 || bins.count > HistogramBins::kMaxCount) {
    throw std::out_of_range(fmt::format("a histogram has from 1 to {} bins", HistogramBins::kMaxCount));
  }
  const double span = std::max(bins.high - bins.low, 0.0);
  const double units = bins.logarithmic ? std::log2(1 + span) : span;
  const gl::Program& program = built(histogram_program_, "devices/reduce/histogram.comp");
  program.use();
  api_->Uniform1ui(1, bins.count);
  api_->Uniform1f(2, static_cast<float>(bins.low));
  api_->Uniform1f(3, units > 0 ? static_cast<float>(bins.count / units) : 0);
  api_->Uniform1i(4, bins.logarithmic ? 1 : 0);
  bins_.fill_with_zeros();
  bins_.bind_storage(1);
  launch(program, buffer, count);
  std::vector<std::uint32_t> counts(bins.count);
  bins_.read(counts.data(), counts.size() * sizeof counts[0]);
  return counts;
}

void GpuReduce::start(GLuint buffer, std::int64_t count) {
  check_count(count);
  fused_partials_.bind_storage(1);
  fused_groups_ = launch(built(fused_program_, "devices/reduce/fused.comp"), buffer, count);
  fused_partials_.request();
}

std::optional<Summary> GpuReduce::poll() {
  return fused_partials_.ready() ? std::optional(collect()) : std::nullopt;
}

Summary GpuReduce::summarise(GLuint buffer, std::int64_t count) {
  start(buffer, count);
  return collect();
}

Summary GpuReduce::collect() {
  return summary_of(fused_partials_.wait<Partial>(fused_groups_));
}

void GpuReduce::check_count(std::int64_t count) const {
  if (count > max_count_) {
    throw std::out_of_range(fmt::format("cannot reduce {} values: the maximum is {}", count, max_count_));
  }
}

const gl::Program& GpuReduce::built(std::optional<gl::Program>& program, const char* file,
                                    const char* define) {
  if (!program) {
    gl::Defines defines = {fmt::format("GROUP_SIZE {}", kGroupSize),
                           fmt::format("MAX_BINS {}", HistogramBins::kMaxCount)};
    if (define != nullptr) defines.emplace_back(define);
    program = gl::Program::compute(*api_, source_ + shader_source(file), defines);
  }
  return *program;
}

// Returns the number of workgroups, each of which writes one partial result.
std::size_t GpuReduce::launch(const gl::Program& program, GLuint buffer, std::int64_t count) {
  if (count <= 0) return 0;
  const auto groups = std::min(divide_rounding_up(count, kGroupSize * kLeastValuesPerThread), kMaxGroups);
  program.use();
  api_->Uniform1ui(0, static_cast<GLuint>(count));
  api_->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
  api_->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, buffer);
  api_->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  api_->DispatchCompute(static_cast<GLuint>(groups), 1, 1);
  return static_cast<std::size_t>(groups);
}

double GpuReduce::reduce(GLuint buffer, std::int64_t count, ReduceOp op) {
  constexpr std::array kDefines = {"REDUCE_SUM", "REDUCE_MIN", "REDUCE_MAX"};
  check_count(count);
  const auto index = static_cast<std::size_t>(op);
  single_partials_.bind_storage(1);
  const std::size_t groups =
      launch(built(single_programs_[index], "devices/reduce/single.comp", kDefines[index]), buffer, count);
  single_partials_.request();
  const std::span<const float> partials = single_partials_.wait<float>(groups);
  const auto fold = [&](double identity, auto combine) {
    return std::accumulate(partials.begin(), partials.end(), identity, combine);
  };
  if (op == ReduceOp::Min) return fold(HUGE_VAL, [](double a, double b) { return std::min(a, b); });
  if (op == ReduceOp::Max) return fold(-HUGE_VAL, [](double a, double b) { return std::max(a, b); });
  return fold(0, std::plus());
}

}  // namespace mandelscope::devices
