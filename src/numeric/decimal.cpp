#include "numeric/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {
namespace {

bool take(std::string_view& rest, std::string_view any_of) {
  if (rest.empty() || any_of.find(rest.front()) == std::string_view::npos) return false;
  rest.remove_prefix(1);
  return true;
}

bool take_sign_is_minus(std::string_view& rest) {
  const bool minus = rest.starts_with('-');
  take(rest, "+-");
  return minus;
}

std::string_view take_digits(std::string_view& rest) {
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  rest.remove_prefix(digits.size());
  return digits;
}

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.size(), digits.find_first_not_of('0')));
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  constexpr std::size_t kShown = 40;
  throw InputError(
      fmt::format("'{}{}' {}", text.substr(0, kShown), text.size() > kShown ? "..." : "", cause));
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
  std::string_view rest = text;
  const bool minus = take_sign_is_minus(rest);
  std::string_view whole = take_digits(rest);
  const std::string_view fraction = take(rest, ".") ? take_digits(rest) : "";
  const bool has_exponent = take(rest, "eE");
  const bool exponent_minus = has_exponent && take_sign_is_minus(rest);
  std::string_view exponent = has_exponent ? take_digits(rest) : "0";
  if (!rest.empty() || exponent.empty() || (whole.empty() && fraction.empty())) {
    refuse(text, "is not a decimal number");
  }
  if (whole.size() + fraction.size() > kMaxDigits) {
    refuse(text, fmt::format("is past the limit of {} digits", kMaxDigits));
  }
  whole = without_leading_zeros(whole);
  exponent = without_leading_zeros(exponent);
  if (exponent.size() > 9 || (!exponent.empty() && std::stol(std::string(exponent)) > kMaxExponent)) {
    refuse(text, fmt::format("has an exponent past the limit of {}", kMaxExponent));
  }

  Decimal number;
  number.text_ = fmt::format("{}{}", minus ? "-" : "", whole.empty() ? "0" : whole);
  if (!fraction.empty()) number.text_.append(".").append(fraction);
  if (!exponent.empty()) number.text_.append(exponent_minus ? "e-" : "e").append(exponent);
  return number;
}

Decimal Decimal::from_double(double value) {
  return parse(fmt::format("{}", value));
}

Decimal Decimal::from_log2(double log2_value) {
  BigFloat value(log2_value, 64);
  mpfr_exp2(value.get(), value.get(), MPFR_RNDN);
  return value.to_decimal(14);
}

double Decimal::to_double() const {
  return BigFloat(*this, 53).to_double();
}

double Decimal::log2_abs() const {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, BigFloat(*this, 53).get(), MPFR_RNDN);
  return static_cast<double>(exponent - 1) + std::log2(2 * std::abs(mantissa));
}

bool Decimal::is_zero() const {
  const std::size_t first = text_.find_first_not_of("-0.");
  return first == std::string::npos || text_[first] == 'e';
}

}  // namespace mandelscope
