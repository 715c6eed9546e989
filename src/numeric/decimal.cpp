#include "numeric/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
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
  const std::string_view digits = {
      rest.begin(), std::ranges::find_if(rest, [](char each) { return each < '0' || each > '9'; })};
  rest.remove_prefix(digits.size());
  return digits;
}

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.size(), digits.find_first_not_of('0')));
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  constexpr std::size_t kShown = 40;
  const std::string_view shown = first_bytes(text, kShown);
  throw InputError(fmt::format("'{}{}' {}", shown, shown.size() < text.size() ? "..." : "", cause));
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

  const long shift = exponent.empty() ? 0 : std::stol(std::string(exponent));
  Parts parts = parts_of(minus, std::string(whole).append(fraction),
                         std::ssize(whole) + (exponent_minus ? -shift : shift));
  parts.text = fmt::format("{}{}", minus ? "-" : "", whole.empty() ? "0" : whole);
  if (!fraction.empty()) parts.text.append(".").append(fraction);
  if (!exponent.empty()) parts.text.append(exponent_minus ? "e-" : "e").append(exponent);
  return Decimal(std::move(parts));
}

Decimal::Parts Decimal::parts_of(bool negative, std::string digits, long point) {
  // MPFR would read every digit of 1.000...01 to round it.
  constexpr std::size_t kDecisiveDigits = 60;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.empty()) return {};
  const std::size_t zeros = digits.find_first_not_of('0');
  digits.erase(0, zeros);
  point -= static_cast<long>(zeros);
  BigComplex rounded(WideComplex(), 53);
  const std::string leading =
      fmt::format("{}0.{}e{}", negative ? "-" : "", digits.substr(0, kDecisiveDigits), point);
  mpfr_set_str(rounded.re.get(), leading.c_str(), 10, MPFR_RNDN);
  return {{}, std::move(digits), point, rounded.to_wide()};
}

Decimal Decimal::from_digits(bool negative, std::string digits, long point) {
  Parts parts = parts_of(negative, std::move(digits), point);
  const std::string_view all = parts.digits;
  if (all.empty()) return {};
  const bool has_exponent = parts.point > 6 || parts.point < -5;
  const auto before_point = static_cast<std::size_t>(has_exponent ? 1 : std::max(parts.point, 0L));
  std::string& text = parts.text;
  text.reserve(all.size() + 24);
  text.append(negative ? "-" : "").append(before_point == 0 ? "0" : all.substr(0, before_point));
  if (all.size() <= before_point) {
    text.append(before_point - all.size(), '0');
  } else {
    text.append(".").append(before_point == 0 ? -parts.point : 0, '0').append(all.substr(before_point));
  }
  if (has_exponent) text.append("e").append(std::to_string(parts.point - 1));
  return Decimal(std::move(parts));
}

Decimal Decimal::from_double(double value) {
  return parse(fmt::format("{}", value));
}

Decimal Decimal::exactly(double value) {
  // No double has more significant digits.
  const Decimal padded = parse(fmt::format("{:.767e}", value));
  return from_digits(value < 0, std::string(padded.digits()), padded.point());
}

Decimal Decimal::from_log2(double log2_value) {
  BigFloat value(log2_value, 64);
  mpfr_exp2(value.get(), value.get(), MPFR_RNDN);
  return value.to_decimal(14);
}

double Decimal::to_double() const {
  return std::ldexp(to_wide().re, to_wide().exponent);
}

double Decimal::log2_abs() const {
  return to_wide().exponent + std::log2(std::abs(to_wide().re));
}

}  // namespace mandelscope
