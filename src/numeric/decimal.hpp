#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "numeric/wide.hpp"

namespace mandelscope {

// A number kept as decimal text, so that no digit that was typed or loaded is ever lost. Copies share
// their digits, and nothing here takes longer than an addition, so the window's thread may use it at any
// depth.
class Decimal {
 public:
  static constexpr std::size_t kMaxDigits = 1'100'000;
  static constexpr long kMaxExponent = 10'000'000;

  Decimal() : Decimal(Parts{"0"}) {}

  // Takes [+-]digits[.digits][e[+-]digits], with digits optional on one side of the point.
  // Throws InputError for anything else, and past the limits above.
  static Decimal parse(std::string_view text);
  // The shortest text that gives `value` back. Throws InputError unless it is finite.
  static Decimal from_double(double value);
  // All the digits of its binary value.
  static Decimal exactly(double value);
  // 2^log2_value to 14 significant digits.
  static Decimal from_log2(double log2_value);
  // 0.digits * 10^point, written in the shortest usual way.
  static Decimal from_digits(bool negative, std::string digits, long point);

  // Every digit as given, with no plus sign, no needless leading zero and a lower-case e.
  const std::string& text() const { return parts_->text; }
  // Zero or infinite outside a double's range.
  double to_double() const;
  // log2 |value|; minus infinity for zero.
  double log2_abs() const;
  // Rounded to a double's digits, as the real part.
  WideComplex to_wide() const { return parts_->rounded; }
  bool is_zero() const { return digits().empty(); }
  bool is_negative() const { return to_wide().re < 0; }

  // The size is 0.digits * 10^point. The digits neither start nor end with a zero.
  std::string_view digits() const { return parts_->digits; }
  long point() const { return parts_->point; }

  // Compares the text: 1.0 and 1 differ.
  bool operator==(const Decimal& other) const { return parts_ == other.parts_ || text() == other.text(); }

 private:
  struct Parts {
    std::string text;
    std::string digits;
    long point = 0;
    WideComplex rounded;
  };

  static Parts parts_of(bool negative, std::string digits, long point);
  explicit Decimal(Parts parts) : parts_(std::make_shared<Parts>(std::move(parts))) {}

  std::shared_ptr<const Parts> parts_;
};

struct DecimalComplex {
  Decimal re;
  Decimal im;

  static DecimalComplex from(std::complex<double> value) {
    return {Decimal::from_double(value.real() + 0.0), Decimal::from_double(value.imag() + 0.0)};
  }
  std::complex<double> rounded() const { return {re.to_double(), im.to_double()}; }

  bool operator==(const DecimalComplex&) const = default;
};

}  // namespace mandelscope
