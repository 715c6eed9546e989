#include "deep/reference/fft_iterator.hpp"

#include <fftw3.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <new>

#include "base/geometry.hpp"
#include "deep/reference/digits.hpp"

namespace mandelscope::deep {
namespace {

using Complex = std::complex<double>;

// Even if all digits are alike, a column stays below 2^49, and the transform's error well below a half.
int digit_bits_for(long fraction_bits) {
  return (50 - static_cast<int>(std::bit_width(static_cast<unsigned long>(fraction_bits) / 16 + 8))) / 2;
}

std::vector<Complex> complex_digits(const BigComplex& value, int digit_bits, std::size_t count) {
  const std::vector<std::int64_t> re = digits_of(value.re, 0, digit_bits, count);
  const std::vector<std::int64_t> im = digits_of(value.im, 0, digit_bits, count);
  std::vector<Complex> digits(count);
  for (std::size_t k = 0; k < count; ++k)
    digits[k] = {static_cast<double>(re[k]), static_cast<double>(im[k])};
  return digits;
}

// For values below 2^51.
std::int64_t nearest_integer(double value) {
  constexpr double kAllInteger = 0x1.8p52;
  return std::bit_cast<std::int64_t>(value + kAllInteger) - std::bit_cast<std::int64_t>(kAllInteger);
}

// A power of two times 4, 5 or 6: lengths that FFTW is quick at.
std::size_t transform_length(std::size_t least) {
  const std::size_t unit = std::max<std::size_t>(1, std::bit_floor(least) / 4);
  const std::size_t units = divide_rounding_up(least, unit);
  return (units == 7 ? 8 : units) * unit;
}

// FFTW lets one thread at a time make or destroy a plan.
std::unique_lock<std::mutex> lock_fftw() {
  static std::mutex mutex;
  return std::unique_lock(mutex);
}

}  // namespace

class FftIterator::Transform {
 public:
  explicit Transform(std::size_t max_digits)
      : digits_(allocate(transform_length(2 * max_digits))),
        spectrum_(allocate(transform_length(2 * max_digits))) {}

  // The 2 * count - 1 columns of the square of those digits, valid until the next call.
  const Complex* square(const Complex* digits, std::size_t count) {
    const std::size_t length = transform_length(2 * count - 1);
    std::fill(std::copy_n(digits, count, digits_.get()), digits_.get() + length, 0);
    Plans& plans = plans_[length];
    if (!plans.forward)
      plans = {plan(length, digits_, spectrum_, FFTW_FORWARD),
               plan(length, spectrum_, digits_, FFTW_BACKWARD)};
    fftw_execute(plans.forward.get());
    const double scale = 1 / static_cast<double>(length);
    for (Complex* value = spectrum_.get(); value != spectrum_.get() + length; ++value) {
      const double re = value->real();
      const double im = value->imag();
      *value = {(re + im) * (re - im) * scale, re * im * (2 * scale)};
    }
    fftw_execute(plans.backward.get());
    return digits_.get();
  }

 private:
  struct Release {
    void operator()(Complex* values) const { fftw_free(values); }
    void operator()(fftw_plan plan) const {
      const auto lock = lock_fftw();
      fftw_destroy_plan(plan);
    }
  };
  using Buffer = std::unique_ptr<Complex, Release>;
  using Plan = std::unique_ptr<fftw_plan_s, Release>;
  struct Plans {
    Plan forward;
    Plan backward;
  };

  static Buffer allocate(std::size_t count) {
    Buffer buffer(static_cast<Complex*>(fftw_malloc(count * sizeof(Complex))));
    if (!buffer) throw std::bad_alloc();
    return buffer;
  }

  static Plan plan(std::size_t length, const Buffer& from, const Buffer& to, int sign) {
    const auto lock = lock_fftw();
    return Plan(fftw_plan_dft_1d(static_cast<int>(length), reinterpret_cast<fftw_complex*>(from.get()),
                                 reinterpret_cast<fftw_complex*>(to.get()), sign,
                                 FFTW_ESTIMATE | FFTW_DESTROY_INPUT));
  }

  Buffer digits_;
  Buffer spectrum_;
  std::map<std::size_t, Plans> plans_;
};

FftIterator::FftIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits)
    : digit_bits_(digit_bits_for(max_fraction_bits)),
      z_(digits_for(max_fraction_bits)),
      constant_(complex_digits(constant, digit_bits_, z_.size())),
      constant_end_(z_.size()),
      transform_(std::make_unique<Transform>(z_.size())) {
  while (constant_end_ > 1 && constant_[constant_end_ - 1] == 0.0) --constant_end_;
  carry(complex_digits(start, digit_bits_, z_.size()), z_.size(), nullptr, 0, 0);
}

FftIterator::FftIterator(FftIterator&&) noexcept = default;
FftIterator::~FftIterator() = default;

// The first column that is left out is worth two digits more than its place.
std::size_t FftIterator::digits_for(long fraction_bits) const {
  return static_cast<std::size_t>(fraction_bits / digit_bits_ + 4);
}

// Zeros at either end are left out, so small values and short fractions, such as i, square quickly.
void FftIterator::step(long fraction_bits) {
  const std::size_t wanted = std::min(digits_for(fraction_bits), z_.size());
  const std::size_t offset = 2 * first_;
  if (first_ == end_ || offset >= wanted) {
    return carry(constant_, std::min(wanted, constant_end_), nullptr, 0, 0);
  }
  const std::size_t digits = std::min(end_ - first_, wanted - offset);
  const std::size_t columns = std::min(2 * digits - 1, wanted - offset);
  carry(constant_, std::max(offset + columns, std::min(wanted, constant_end_)),
        transform_->square(&z_[first_], digits), offset, columns);
}

void FftIterator::carry(const Digits& addend, std::size_t length, const Complex* columns, std::size_t offset,
                        std::size_t count) {
  const int bits = digit_bits_;
  const std::int64_t half = std::int64_t{1} << (bits - 1);
  const auto take_digit = [=](std::int64_t& sum, double column) {
    sum += nearest_integer(column) + half;
    const std::int64_t digit = (sum & (2 * half - 1)) - half;
    sum >>= bits;
    return static_cast<double>(digit);
  };
  const auto column_at = [&](std::size_t k) {
    return k - offset < count ? addend[k] + columns[k - offset] : addend[k];
  };
  std::int64_t re = 0;
  std::int64_t im = 0;
  for (std::size_t k = length - 1; k > 0; --k) {
    const Complex column = column_at(k);
    z_[k] = {take_digit(re, column.real()), take_digit(im, column.imag())};
  }
  z_[0] = {static_cast<double>(re + nearest_integer(column_at(0).real())),
           static_cast<double>(im + nearest_integer(column_at(0).imag()))};
  for (end_ = length; end_ > 0 && z_[end_ - 1] == 0.0;) --end_;
  for (first_ = 0; first_ < end_ && z_[first_] == 0.0;) ++first_;
}

WideComplex FftIterator::value() const {
  constexpr std::size_t kDigitsOfADouble = 6;
  Complex leading;
  for (std::size_t k = std::min(end_, first_ + kDigitsOfADouble); k-- > first_;) {
    leading = leading * power_of_two(-digit_bits_) + z_[k];
  }
  return {leading.real(), leading.imag(), -digit_bits_ * static_cast<int>(first_)};
}

}  // namespace mandelscope::deep
