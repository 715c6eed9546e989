#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <random>
#include <set>

#include "deep/digits/big_iterator.hpp"
#include "deep/reference/direct_iterator.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

BigIterator iterator_from(const BigComplex& start, const BigComplex& constant, long bits, ThreadPool& pool,
                          bool has_ifma) {
  return {start, constant, bits, {LongArithmetic::digit_bits_for(bits), pool}, has_ifma};
}

// Many steps on a chaotic orbit magnify an error in the last bits until a double shows it.
void expect_to_follow_mpfr(const DecimalComplex& constant, long bits, bool has_ifma) {
  ThreadPool pool(1);
  const BigComplex c(constant, 2 * bits);
  BigIterator iterator = iterator_from(c, c, bits, pool, has_ifma);
  DirectIterator direct(c, c);
  WideComplex growth(1, 0);
  for (int step = 0; step < 4 * bits && growth.exponent < bits - 60; ++step) {
    growth = growth * iterator.value().times_power_of_two(1);
    iterator.step(step % 2 == 0 ? bits : bits - growth.exponent);
    if (step % 7 == 0) iterator.z();  // changes its digits
    direct.step();
    ASSERT_LT((iterator.value() - direct.z().to_wide()).log2_abs(), -48) << bits << " bits, step " << step;
  }
  EXPECT_GE(growth.exponent, bits - 60);
}

// With IFMA, where the processor has it, and without.
using BigIterators = testing::TestWithParam<bool>;

TEST_P(BigIterators, KeepTheirBitsAtEverySize) {
  for (long bits = 100; bits < 10'000; bits += 57 + bits / (bits < 6000 ? 8 : 2)) {
    expect_to_follow_mpfr({Decimal::parse("-1.93"), {}}, bits, GetParam());
    BigComplex near_i(WideComplex(0, 1), 2 * bits);
    near_i += WideComplex(1.3, -1.7, -static_cast<int>(bits) + 20);
    expect_to_follow_mpfr(near_i.to_decimal(-2.0 * static_cast<double>(bits)), bits, GetParam());
  }
}

TEST_P(BigIterators, GiveTinyValuesInFull) {
  ThreadPool pool(1);
  const BigComplex start(WideComplex(-1.3, 0.7, -200), 1000);
  const BigComplex c(WideComplex(0.9, -1.1, -399), 1000);
  for (const long bits : {600L, 1500L, 7000L}) {
    BigIterator iterator = iterator_from(start, c, bits, pool, GetParam());
    iterator.step(bits);
    const WideComplex expected = start.to_wide() * start.to_wide() + c.to_wide();
    EXPECT_LT((iterator.value() - expected).log2_abs(), expected.log2_abs() - 50);
  }
}

INSTANTIATE_TEST_SUITE_P(, BigIterators, testing::ValuesIn(std::set{false, IfmaIterator::is_supported()}));

// Runs a test with each instruction set that the processor has.
class LongNumbers : public testing::TestWithParam<std::int64_t> {
 public:
  LongNumbers() { hwy::SetSupportedTargetsForTest(GetParam()); }
  ~LongNumbers() override { hwy::SetSupportedTargetsForTest(0); }

 protected:
  static LongComplex number_of(int count, int first, const std::function<double()>& digit) {
    std::vector<double> digits(2 * static_cast<std::size_t>(count));
    std::ranges::generate(digits, digit);
    LongComplex number;
    number.assign({digits.data(), digits.data() + count, count}, first);
    return number;
  }

  static void expect_right_sum(LongArithmetic& arithmetic, std::span<const LongProduct> products,
                               const LongComplex& addend, long error_bits) {
    const long bits = error_bits + 400;
    BigComplex exact = rounded(arithmetic.to_big(addend), bits);
    for (const LongProduct& product : products) {
      const BigComplex term = rounded(arithmetic.to_big(*product.x), bits) * arithmetic.to_big(*product.y) *
                              BigComplex(WideComplex(product.weight, 0), 64);
      exact = {exact.re + term.re, exact.im + term.im};
    }
    LongComplex result;
    arithmetic.sum(result, products, &addend, -static_cast<double>(error_bits));
    EXPECT_LT(difference(arithmetic.to_big(result), exact).log2_abs(), -error_bits) << error_bits << " bits";
  }

  ThreadPool pool_{2};
};

TEST_P(LongNumbers, SumsOfProductsAreAsExactAsAskedFor) {
  std::mt19937 random(1);
  LongArithmetic arithmetic(19, pool_);
  const auto digit = [&] { return static_cast<double>(random() % (1 << 19)) - (1 << 18); };
  for (int attempt = 0; attempt < 300; ++attempt) {
    const int most = 2 + static_cast<int>(random() % (attempt % 2 == 0 ? 40 : 700));
    const auto any = [&] {
      const auto count = static_cast<int>(random() % 4 == 0 ? random() % most : most);
      return number_of(count, static_cast<int>(random() % 12) - 3, digit);
    };
    const std::array numbers{any(), any(), any(), any()};
    std::vector<LongProduct> products(1 + random() % 4);
    for (LongProduct& product : products)
      product = {&numbers.at(random() % 4), &numbers.at(random() % 4),
                 1.0 + static_cast<double>(random() % 2)};
    expect_right_sum(arithmetic, products, any(), static_cast<long>(random() % (30 * most)));
  }
}

// These give the largest columns, and transforms with the largest errors.
TEST_P(LongNumbers, DigitsThatAreAllAlikeMultiplyExactly) {
  for (const long bits : {30'000L, 48'000L, 65'000L, 261'000L, 500'000L}) {
    const int digit_bits = LongArithmetic::digit_bits_for(bits);
    LongArithmetic arithmetic(digit_bits, pool_);
    const LongComplex x = number_of(static_cast<int>(bits / digit_bits) + 3, 1,
                                    [&] { return power_of_two(digit_bits - 1) - 1; });
    const LongProduct square{&x, &x};
    expect_right_sum(arithmetic, {&square, 1}, x, bits);
  }
}

INSTANTIATE_TEST_SUITE_P(, LongNumbers, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& test) { return hwy::TargetName(test.param); });

}  // namespace
}  // namespace mandelscope
