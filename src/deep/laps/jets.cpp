#include "deep/laps/jets.hpp"

#include <algorithm>

namespace mandelscope::deep {
namespace {

// A thread is worth waking for products of this many digits in all, which take about 25 microseconds.
constexpr std::size_t kDigitsPerThread = 20'000;

}  // namespace

JetArithmetic::JetArithmetic(int digit_bits, ThreadPool& pool) : pool_(pool) {
  workers_.push_back({{digit_bits, pool}});
}

void JetArithmetic::multiply_add(Jet& result, std::span<const LongComplex> x, const Jet& y,
                                 const LongComplex* addend, JetTolerance tolerance) {
  result.resize(y.size());
  const bool is_square = x.data() == y.data();
  const std::size_t digits = x.size() * y.size() * y.front().count() / (is_square ? 2 : 1);
  const std::size_t threads =
      std::clamp<std::size_t>(digits / kDigitsPerThread, 1, std::min<std::size_t>(pool_.size(), y.size()));
  while (workers_.size() < threads) workers_.push_back({{digit_bits(), pool_}});
  const auto take_share = [&](std::size_t thread) {
    auto& [arithmetic, products] = workers_[thread];
    for (std::size_t power = thread; power < y.size(); power += threads) {
      products.clear();
      for (std::size_t low = 0; low < x.size() && (is_square ? 2 * low : low) <= power; ++low)
        products.push_back({&x[low], &y[power - low], is_square && 2 * low < power ? 2.0 : 1.0});
      arithmetic.sum(result[power], products, power == 0 ? addend : nullptr,
                     tolerance.log2_error - static_cast<double>(power) * tolerance.log2_radius);
    }
  };
  threads > 1 ? pool_.for_each(threads, take_share) : take_share(0);
}

}  // namespace mandelscope::deep
