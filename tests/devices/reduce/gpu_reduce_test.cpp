#include "devices/reduce/gpu_reduce.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "gl/context.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

constexpr std::int64_t kMaxCount = 10'000'000;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Values are base + unit * k for whole k, so integer sums of k give their statistics exactly.
struct ExactData {
  std::vector<float> values;
  double mean = 0;
  double variance = 0;

  ExactData(std::int64_t count, double base, double unit) {
    std::mt19937 random(count);
    std::uint64_t sum = 0;
    std::uint64_t squares = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::uint64_t k = random() % 1'000'000;
      values.push_back(static_cast<float>(base + unit * static_cast<double>(k)));
      sum += k;
      squares += k * k;
    }
    const double mean_k = static_cast<double>(sum) / static_cast<double>(count);
    mean = base + unit * mean_k;
    variance = unit * unit * (static_cast<double>(squares) / static_cast<double>(count) - mean_k * mean_k);
  }
};

class Reduce : public testing::Test {
 protected:
  gl::Buffer upload(const std::vector<float>& values) const {
    return {context_.api(), values.size() * sizeof(float), values.data()};
  }

  void expect_exact(const ExactData& data) {
    const auto count = std::ssize(data.values);
    const gl::Buffer buffer = upload(data.values);
    const auto [least, greatest] = std::minmax_element(data.values.begin(), data.values.end());
    const double sum = data.mean * static_cast<double>(count);
    EXPECT_NEAR(reduce_.run(buffer.id(), count, ReduceOp::Sum), sum, 1e-6 * std::abs(sum));
    EXPECT_NEAR(reduce_.mean(buffer.id(), count), data.mean, 1e-6 * std::abs(data.mean));
    EXPECT_EQ(reduce_.run(buffer.id(), count, ReduceOp::Min), *least);
    EXPECT_EQ(reduce_.run(buffer.id(), count, ReduceOp::Max), *greatest);

    const Summary summary = reduce_.summarise(buffer.id(), count);
    EXPECT_EQ(summary.count, count);
    EXPECT_EQ(summary.min, *least);
    EXPECT_EQ(summary.max, *greatest);
    EXPECT_NEAR(summary.mean, data.mean, 1e-6 * std::sqrt(data.variance));
    EXPECT_NEAR(summary.variance, data.variance, 1e-5 * data.variance);
  }

  gl::Context context_;
  GpuReduce reduce_{context_.api(), kMaxCount};
};

TEST_F(Reduce, MatchesExactSumsAtAwkwardSizes) {
  for (const std::int64_t count : {1, 2, 3, 4, 5, 255, 256, 257, 1023, 8191, 8193, 100'003, 10'000'000}) {
    SCOPED_TRACE(count);
    expect_exact(ExactData(count, 3, 1.0 / 1024));
  }
}

TEST_F(Reduce, StaysAccurateFarFromZero) {
  expect_exact(ExactData(1'000'001, 1e9, 64));
  expect_exact(ExactData(257, -1e9, 64));
}

TEST_F(Reduce, AnEmptyInputGivesTheIdentities) {
  const gl::Buffer buffer = upload({5});
  for (const std::int64_t count : {0, -1}) {
    EXPECT_EQ(reduce_.run(buffer.id(), count, ReduceOp::Sum), 0);
    EXPECT_EQ(reduce_.run(buffer.id(), count, ReduceOp::Min), kInfinity);
    EXPECT_EQ(reduce_.run(buffer.id(), count, ReduceOp::Max), -kInfinity);
    EXPECT_EQ(reduce_.mean(buffer.id(), count), 0);
    EXPECT_EQ(reduce_.summarise(buffer.id(), count).count, 0);
    EXPECT_EQ(reduce_.histogram(buffer.id(), count, {.count = 2}), std::vector<std::uint32_t>(2));
  }
}

TEST_F(Reduce, ACountOverTheMaximumIsAnError) {
  const gl::Buffer buffer = upload({1, 2, 3});
  GpuReduce small(context_.api(), 2);
  EXPECT_EQ(small.run(buffer.id(), 2, ReduceOp::Sum), 3);
  EXPECT_THROW(small.run(buffer.id(), 3, ReduceOp::Sum), std::out_of_range);
  EXPECT_THROW(small.mean(buffer.id(), 3), std::out_of_range);
  EXPECT_THROW(small.start(buffer.id(), 3), std::out_of_range);
  EXPECT_THROW(small.histogram(buffer.id(), 3, {}), std::out_of_range);
  EXPECT_THROW(small.histogram(buffer.id(), 2, {.count = 0}), std::out_of_range);
}

TEST_F(Reduce, TheFusedFormSkipsWhatDidNotEscape) {
  const gl::Buffer buffer =
      upload({kInfinity, NAN, -kInfinity, kInfinity, kInfinity, 2, NAN, 4, 9, kInfinity});
  EXPECT_FALSE(reduce_.poll());
  reduce_.start(buffer.id(), 10);
  context_.api().Finish();
  const Summary summary = reduce_.poll().value_or(Summary());
  EXPECT_EQ(summary.count, 3);
  EXPECT_EQ(summary.infinite, 4);
  EXPECT_EQ(summary.min, 2);
  EXPECT_EQ(summary.max, 9);
  EXPECT_NEAR(summary.mean, 5, 1e-6);
  EXPECT_NEAR(summary.variance, 26.0 / 3, 1e-5);
  EXPECT_EQ(reduce_.summarise(buffer.id(), 5).mean, 0);
}

TEST_F(Reduce, TheHistogramCountsEachFiniteValueOnce) {
  std::vector<float> values = {kInfinity, NAN, -7, 1e30F};
  for (int i = 0; i < 64'001; ++i) values.push_back(10.5F + static_cast<float>(i % 16));
  const gl::Buffer buffer = upload(values);
  using Counts = std::vector<std::uint32_t>;
  EXPECT_EQ(reduce_.histogram(buffer.id(), std::ssize(values), {4, 10, 26}),
            (Counts{16'002, 16'000, 16'000, 16'001}));
  EXPECT_EQ(reduce_.histogram(buffer.id(), std::ssize(values), {4, 10, 25, true}),
            (Counts{4'002, 8'000, 16'000, 36'001}));
}

TEST_F(Reduce, FreesItsObjects) {
  const gl::Api& api = context_.api();
  const gl::Buffer buffer = upload({1});
  const auto living = [&] {
    api.UseProgram(0);
    int objects = 0;
    for (GLuint name = 1; name < 100; ++name) objects += api.IsBuffer(name) + api.IsProgram(name);
    return objects;
  };
  const int before = living();
  {
    GpuReduce brief(api, 1);
    brief.summarise(buffer.id(), 1);
    EXPECT_GT(living(), before);
  }
  EXPECT_EQ(living(), before);
}

}  // namespace
}  // namespace mandelscope
