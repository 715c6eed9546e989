#pragma once

#include <map>
#include <memory>
#include <span>

#include "base/thread_pool.hpp"

namespace mandelscope::deep {

// Complex digits are whole numbers in doubles, the most significant first. This many more words may be read
// on either side of them, and are zeros beyond the number's ends.
inline constexpr int kDigitPadding = 16;

struct DigitRun {
  const double* re = nullptr;
  const double* im = nullptr;
  int count = 0;
};

// Digit i of x times digit j of y, times the weight, belongs to column offset + i + j.
struct ColumnProduct {
  DigitRun x;
  DigitRun y;
  int offset = 0;
  double weight = 1;
};

// Sums of products of digits, with kDigitPadding spare words after them.
struct Columns {
  double* re = nullptr;
  double* im = nullptr;
  int count = 0;
};

struct FourierPlan;

// Multiplies digits: few by the schoolbook's method, and many by Fourier transforms. Both are exact while a
// column stays below 2^49, so every processor gives the same columns. Each thread needs its own.
class Convolver {
 public:
  // The longest transforms are shared among the pool's threads.
  explicit Convolver(ThreadPool& pool);
  Convolver(Convolver&&) noexcept;
  ~Convolver();

  // Adds the products to the columns, and leaves out what lies past the last. Then it carries, so that each
  // is a digit of either sign and of about half the base at most. The first two columns must be free for
  // that.
  void add_and_carry(std::span<const ColumnProduct> products, Columns columns, int digit_bits);

  ThreadPool& pool() const { return pool_; }
  FourierPlan& plan(std::size_t length, std::size_t blocks, std::size_t lanes);

 private:
  ThreadPool& pool_;
  std::map<std::size_t, std::unique_ptr<FourierPlan>> plans_;
};

}  // namespace mandelscope::deep
