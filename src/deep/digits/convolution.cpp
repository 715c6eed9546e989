#include "deep/digits/convolution.hpp"

#include <algorithm>
#include <bit>

#include "base/geometry.hpp"
#include "deep/digits/fourier_plan.hpp"
#include "numeric/wide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deep/digits/convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define UNROLLED _Pragma("GCC unroll 8")

HWY_BEFORE_NAMESPACE();
namespace mandelscope::deep::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;

constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));
constexpr int kLaneBits = std::countr_zero(unsigned{kLanes});
// The doubles of one vector of complex values.
constexpr std::size_t kWords = 2 * std::size_t{kLanes};
// The values of a square of vectors, whose lanes can change places with its rows.
constexpr std::size_t kTile = std::size_t{kLanes} * kLanes;
static_assert(2 * kLanes <= kDigitPadding);

// From this many digits on, transforms are quicker: for a square, and for two factors.
constexpr int kLongSquare = 24 + 5 * kLanes;
constexpr int kLongProduct = 40 + 7 * kLanes;
// From this length on, a block takes far longer than waking a thread does.
constexpr std::size_t kSharedLength = 1 << 15;

constexpr std::size_t kMostBlocks = 8;

struct Values {
  Vector re;
  Vector im;
};

HWY_INLINE Values zeros() {
  return {hn::Zero(Tag()), hn::Zero(Tag())};
}

HWY_INLINE Values all(std::complex<double> value) {
  return {hn::Set(Tag(), value.real()), hn::Set(Tag(), value.imag())};
}

HWY_INLINE Values load(const double* re, const double* im) {
  return {hn::LoadU(Tag(), re), hn::LoadU(Tag(), im)};
}

HWY_INLINE Values load(const double* words) {
  return load(words, words + kLanes);
}

HWY_INLINE void store(const Values& values, double* re, double* im) {
  hn::StoreU(values.re, Tag(), re);
  hn::StoreU(values.im, Tag(), im);
}

HWY_INLINE void store(const Values& values, double* words) {
  store(values, words, words + kLanes);
}

HWY_INLINE Values multiply_add(const Values& a, const Values& b, const Values& c) {
  return {hn::NegMulAdd(a.im, b.im, hn::MulAdd(a.re, b.re, c.re)),
          hn::MulAdd(a.im, b.re, hn::MulAdd(a.re, b.im, c.im))};
}

HWY_INLINE void add_to(Columns columns, int column, const Values& values, double weight) {
  const Values old = load(columns.re + column, columns.im + column);
  const Vector factor = hn::Set(Tag(), weight);
  store({hn::MulAdd(values.re, factor, old.re), hn::MulAdd(values.im, factor, old.im)}, columns.re + column,
        columns.im + column);
}

// Two vectors of columns at a time share each load of y, and their eight sums wait for no other.
void add_schoolbook(const ColumnProduct& product, Columns columns) {
  const auto& [x, y, offset, weight] = product;
  const int count = std::min(columns.count - offset, x.count + y.count - 1);
  for (int column = 0; column < count; column += 2 * kLanes) {
    Values by_re[2] = {zeros(), zeros()};
    Values by_im[2] = {zeros(), zeros()};
    const int last = std::min({y.count - 1, column + kLanes, count - 1});
    for (int j = std::max(1 - kLanes, column - x.count + 1); j <= last; ++j) {
      const Values digits = load(y.re + j, y.im + j);
      UNROLLED for (int half = 0; half < 2; ++half) {
        const int i = column + half * kLanes - j;
        const Values digit = all({x.re[i], x.im[i]});
        by_re[half] = {hn::MulAdd(digit.re, digits.re, by_re[half].re),
                       hn::MulAdd(digit.re, digits.im, by_re[half].im)};
        by_im[half] = {hn::MulAdd(digit.im, digits.re, by_im[half].re),
                       hn::MulAdd(digit.im, digits.im, by_im[half].im)};
      }
    }
    UNROLLED for (int half = 0; half < 2; ++half) {
      add_to(columns, offset + column + half * kLanes,
             {hn::Sub(by_re[half].re, by_im[half].im), hn::Add(by_re[half].im, by_im[half].re)}, weight);
    }
  }
}

// Forwards it gives a + t b and a - t b. Backwards it gives twice the a and b that those came from.
template <bool kForward>
HWY_INLINE void butterfly(Values& a, Values& b, const Values& t) {
  if constexpr (kForward) {
    const Values plus = multiply_add(b, t, a);
    const Vector two = hn::Set(Tag(), 2.0);
    b = {hn::MulSub(a.re, two, plus.re), hn::MulSub(a.im, two, plus.im)};
    a = plus;
  } else {
    const Values minus{hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
    a = {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
    b = {hn::MulAdd(minus.re, t.re, hn::Mul(minus.im, t.im)),
         hn::MulSub(minus.im, t.re, hn::Mul(minus.re, t.im))};
  }
}

// The levels of the heap that split 2^kLevels vectors into single ones. `roots` counts the nodes from 1.
template <bool kForward, int kLevels>
HWY_INLINE void butterflies(Values* values, const Values* roots) {
  UNROLLED for (int turn = 0; turn < kLevels; ++turn) {
    const int level = kForward ? turn : kLevels - 1 - turn;
    const int half = 1 << (kLevels - 1 - level);
    UNROLLED for (int pair = 0; pair < (1 << kLevels) / 2; ++pair) {
      const int first = pair + pair / half * half;
      butterfly<kForward>(values[first], values[first + half], roots[(1 << level) + pair / half]);
    }
  }
}

template <int kLevels>
HWY_INLINE void load_roots(Values* roots, const FourierPlan& plan, std::size_t node) {
  UNROLLED for (unsigned index = 1; index < 1U << kLevels; ++index) {
    const unsigned nodes = std::bit_floor(index);
    roots[index] = all(plan.roots[node * nodes + index - nodes]);
  }
}

HWY_INLINE void transpose([[maybe_unused]] Values* values) {
#if HWY_TARGET != HWY_SCALAR
  UNROLLED for (int turn = 0; turn < kLaneBits; ++turn) {
    Values sorted[kLanes];
    UNROLLED for (std::size_t pair = 0; pair < kLanes / 2; ++pair) {
      const Values& low = values[2 * pair];
      const Values& high = values[2 * pair + 1];
      sorted[pair] = {hn::ConcatEven(Tag(), high.re, low.re), hn::ConcatEven(Tag(), high.im, low.im)};
      sorted[kLanes / 2 + pair] = {hn::ConcatOdd(Tag(), high.re, low.re),
                                   hn::ConcatOdd(Tag(), high.im, low.im)};
    }
    UNROLLED for (int row = 0; row < kLanes; ++row) values[row] = sorted[row];
  }
#endif
}

// The last levels pair values of one vector, so for those the tile is transposed.
template <bool kForward>
HWY_INLINE void transform_lanes(Values* values, const FourierPlan& plan, std::size_t node) {
  const double* words = plan.lane_roots.get() + (node - plan.length / kTile) * (kLanes - 1) * kWords;
  Values roots[kLanes];
  UNROLLED for (int index = 1; index < kLanes; ++index) roots[index] = load(words + (index - 1) * kWords);
  if (kForward) transpose(values);
  butterflies<kForward, kLaneBits>(values, roots);
  if (!kForward) transpose(values);
}

template <bool kForward>
void transform_tile(double* words, const FourierPlan& plan, std::size_t node) {
  Values values[kLanes];
  Values roots[kLanes];
  UNROLLED for (int row = 0; row < kLanes; ++row) values[row] = load(words + row * kWords);
  if (!kForward) transform_lanes<kForward>(values, plan, node);
  load_roots<kLaneBits>(roots, plan, node);
  butterflies<kForward, kLaneBits>(values, roots);
  if (kForward) transform_lanes<kForward>(values, plan, node);
  UNROLLED for (int row = 0; row < kLanes; ++row) store(values[row], words + row * kWords);
}

template <bool kForward>
void transform(double* words, std::size_t size, const FourierPlan& plan, std::size_t node);

// Takes that many levels in one pass over the values.
template <bool kForward, int kLevels>
void transform_by(double* words, std::size_t size, const FourierPlan& plan, std::size_t node) {
  constexpr std::size_t kParts = 1 << kLevels;
  const std::size_t stride = 2 * size / kParts;
  for (std::size_t part = 0; !kForward && part < kParts; ++part)
    transform<kForward>(words + part * stride, size / kParts, plan, node * kParts + part);
  Values roots[kParts];
  load_roots<kLevels>(roots, plan, node);
  for (double* at = words; at != words + stride; at += kWords) {
    Values values[kParts];
    UNROLLED for (std::size_t part = 0; part < kParts; ++part) values[part] = load(at + part * stride);
    butterflies<kForward, kLevels>(values, roots);
    UNROLLED for (std::size_t part = 0; part < kParts; ++part) store(values[part], at + part * stride);
  }
  for (std::size_t part = 0; kForward && part < kParts; ++part)
    transform<kForward>(words + part * stride, size / kParts, plan, node * kParts + part);
}

// Transforms the `size` values of one node, in place.
template <bool kForward>
void transform(double* words, std::size_t size, const FourierPlan& plan, std::size_t node) {
  if (size == kTile) return transform_tile<kForward>(words, plan, node);
  if (size == 2 * kTile) return transform_by<kForward, 1>(words, size, plan, node);
  transform_by<kForward, 2>(words, size, plan, node);
}

// One block of the transform of digits that follow `offset` zeros.
void transform_digits(DigitRun digits, int offset, const FourierPlan& plan, std::size_t block,
                      double* words) {
  const int size = static_cast<int>(plan.length / plan.blocks);
  const int end = offset + digits.count;
  const auto digits_at = [&](int place) HWY_ATTR {
    if (place + kLanes <= offset || place >= end) return zeros();
    const Values values = load(digits.re + place - offset, digits.im + place - offset);
    if (end - place >= kLanes) return values;
    const auto wanted = hn::FirstN(Tag(), end - place);
    return Values{hn::IfThenElseZero(wanted, values.re), hn::IfThenElseZero(wanted, values.im)};
  };
  const int parts = divide_rounding_up(end, size);
  Values roots[kMostBlocks];
  for (int part = 1; part < parts; ++part) roots[part] = all(plan.block_roots[block * part % plan.blocks]);
  double* at = words;
  for (int place = 0; place < size; place += kLanes, at += kWords) {
    Values sum = digits_at(place);
    for (int part = 1; part < parts; ++part)
      sum = multiply_add(digits_at(part * size + place), roots[part], sum);
    store(sum, at);
  }
  transform<true>(words, size, plan, plan.blocks + block);
}

// The product without the digits that reach only past the last column.
ColumnProduct cut(ColumnProduct product, Columns columns) {
  product.x.count = std::min(product.x.count, columns.count - product.offset);
  product.y.count = std::min(product.y.count, columns.count - product.offset);
  return product;
}

bool is_square(const ColumnProduct& product) {
  return product.x.re == product.y.re;
}

bool is_long(const ColumnProduct& product) {
  return std::min(product.x.count, product.y.count) >= (is_square(product) ? kLongSquare : kLongProduct);
}

// One block of the long products' sum, whose first value is column `first`.
void convolve_block(std::span<const ColumnProduct> products, Columns columns, int first, FourierPlan& plan,
                    std::size_t block) {
  const std::size_t words = 2 * plan.length / plan.blocks;
  double* const x = plan.x.get() + block * words;
  double* const total = plan.total.get() + block * words;
  bool is_first = true;
  for (const ColumnProduct& whole : products) {
    const ColumnProduct product = cut(whole, columns);
    if (!is_long(product)) continue;
    double* const y = is_square(product) && product.offset == first ? x : plan.y.get() + block * words;
    transform_digits(product.x, 0, plan, block, x);
    if (y != x) transform_digits(product.y, product.offset - first, plan, block, y);
    const Vector weight = hn::Set(Tag(), product.weight);
    for (std::size_t at = 0; at < words; at += kWords) {
      const Values factor = load(x + at);
      store(multiply_add({hn::Mul(factor.re, weight), hn::Mul(factor.im, weight)}, load(y + at),
                         is_first ? zeros() : load(total + at)),
            total + at);
    }
    is_first = false;
  }
  transform<false>(total, words / 2, plan, plan.blocks + block);
}

// The sum of the long products lies from column `first` to before `end`.
void add_transformed(std::span<const ColumnProduct> products, Columns columns, int first, int end,
                     Convolver& convolver) {
  // Blocks of a power of two. Fewer take less work, and more keep more threads busy.
  const auto least = static_cast<std::size_t>(end - first);
  const bool is_shared = least >= kSharedLength;
  std::size_t size = std::max({std::size_t{2}, kTile, 2 * std::bit_floor(least) / kMostBlocks});
  std::size_t blocks = divide_rounding_up(least, size);
  for (; !is_shared && blocks % 2 == 0; blocks /= 2) size *= 2;
  FourierPlan& plan = convolver.plan(blocks * size, blocks, kLanes);
  if (is_shared) {
    convolver.pool().for_each(
        blocks, [&](std::size_t block) { convolve_block(products, columns, first, plan, block); });
  } else {
    for (std::size_t block = 0; block < blocks; ++block)
      convolve_block(products, columns, first, plan, block);
  }

  const auto count = static_cast<std::size_t>(std::min(end, columns.count) - first);
  const Vector scale = hn::Set(Tag(), 1 / static_cast<double>(plan.length));
  for (std::size_t part = 0; part * size < count; ++part) {
    Values roots[kMostBlocks];
    for (std::size_t block = 1; block < blocks; ++block)
      roots[block] = all(std::conj(plan.block_roots[block * part % blocks]));
    for (std::size_t place = 0; place < std::min(size, count - part * size); place += kLanes) {
      const double* const at = plan.total.get() + 2 * place;
      Values sum = load(at);
      for (std::size_t block = 1; block < blocks; ++block)
        sum = multiply_add(load(at + 2 * block * size), roots[block], sum);
      add_to(columns, first + static_cast<int>(part * size + place),
             {hn::Round(hn::Mul(sum.re, scale)), hn::Round(hn::Mul(sum.im, scale))}, 1);
    }
  }
}

// Each column hands what is over half the base to the one before it, all at once and twice over.
void carry_twice(double* columns, int count, int digit_bits) {
  const Vector base = hn::Set(Tag(), power_of_two(digit_bits));
  const Vector inverse = hn::Set(Tag(), power_of_two(-digit_bits));
  for (double* at = columns; at < columns + count; at += kLanes) {
    Vector values[3];
    UNROLLED for (int later = 0; later < 3; ++later) values[later] = hn::LoadU(Tag(), at + later);
    UNROLLED for (int kept = 2; kept > 0; --kept) {
      Vector carries[3];
      UNROLLED for (int later = 0; later <= kept; ++later) {
        carries[later] = hn::Round(hn::Mul(values[later], inverse));
      }
      UNROLLED for (int later = 0; later < kept; ++later) {
        values[later] = hn::Add(hn::NegMulAdd(carries[later], base, values[later]), carries[later + 1]);
      }
    }
    hn::StoreU(values[0], Tag(), at);
  }
}

}  // namespace

void add_and_carry_vectors(std::span<const ColumnProduct> products, Columns columns, int digit_bits,
                           Convolver& convolver) {
  int first = columns.count;
  int end = 0;
  for (const ColumnProduct& whole : products) {
    const ColumnProduct product = cut(whole, columns);
    if (is_long(product)) {
      first = std::min(first, product.offset);
      end = std::max(end, product.offset + product.x.count + product.y.count - 1);
    } else {
      add_schoolbook(product, columns);
    }
  }
  if (first < end) add_transformed(products, columns, first, end, convolver);
  // Two carries take a column of 51 bits to within 2^-5 of half the base, if a digit has this many.
  constexpr int kWideDigitBits = 19;
  for (double* const part : {columns.re, columns.im}) {
    std::fill_n(part + columns.count, kDigitPadding, 0.0);
    carry_twice(part, columns.count, digit_bits);
    if (digit_bits < kWideDigitBits) carry_twice(part, columns.count, digit_bits);
  }
}

}  // namespace mandelscope::deep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope::deep {

HWY_EXPORT(add_and_carry_vectors);

Convolver::Convolver(ThreadPool& pool) : pool_(pool) {}
Convolver::Convolver(Convolver&&) noexcept = default;
Convolver::~Convolver() = default;

void Convolver::add_and_carry(std::span<const ColumnProduct> products, Columns columns, int digit_bits) {
  HWY_DYNAMIC_DISPATCH(add_and_carry_vectors)(products, columns, digit_bits, *this);
}

FourierPlan& Convolver::plan(std::size_t length, std::size_t blocks, std::size_t lanes) {
  std::unique_ptr<FourierPlan>& kept = plans_[length];
  if (!kept || kept->blocks != blocks || kept->lanes != lanes)
    kept = std::make_unique<FourierPlan>(length, blocks, lanes);
  return *kept;
}

}  // namespace mandelscope::deep
#endif
