#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mandelscope {

// A number kept as decimal text, so that no digit that was typed or loaded is ever lost.
class Decimal {
 public:
  static constexpr std::size_t kMaxDigits = 1'100'000;
  static constexpr long kMaxExponent = 10'000'000;

  Decimal() = default;

  // Takes [+-]digits[.digits][e[+-]digits], with digits optional on one side of the point.
  // Throws InputError for anything else, and past the limits above.
  static Decimal parse(std::string_view text);
  // The shortest text that gives `value` back. Throws InputError unless it is finite.
  static Decimal from_double(double value);
  // 2^log2_value to 14 significant digits.
  static Decimal from_log2(double log2_value);

  // Every digit as given, with no plus sign, no needless leading zero and a lower-case e.
  const std::string& text() const { return text_; }
  // Zero or infinite outside a double's range.
  double to_double() const;
  // log2 |value|; minus infinity for zero.
  double log2_abs() const;
  bool is_zero() const;
  bool is_negative() const { return text_.front() == '-' && !is_zero(); }

  // Compares the text: 1.0 and 1 differ.
  bool operator==(const Decimal&) const = default;

 private:
  std::string text_ = "0";
};

struct DecimalComplex {
  Decimal re;
  Decimal im;

  bool operator==(const DecimalComplex&) const = default;
};

}  // namespace mandelscope
