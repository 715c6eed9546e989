#include "explain/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace mandelscope::explain {
namespace {

constexpr double kOctavesPerDecade = std::numbers::ln10 / std::numbers::ln2;

std::string with_minus_sign(const std::string& number) {
  return number.starts_with('-') ? "−" + number.substr(1) : number;
}

std::string sum_text(const std::string& re, const std::string& im) {
  const bool is_below = im.starts_with('-');
  return fmt::format("{} {} {}i", with_minus_sign(re), is_below ? "−" : "+", im.substr(is_below ? 1 : 0));
}

// "-0.743…151": its first decimals, and those that end at that place.
std::string ends_of(const Decimal& number, long decimals) {
  constexpr long kHead = 3;
  constexpr long kTail = 5;
  const auto digits_between = [&](long first, long last) {
    std::string digits;
    for (long index = number.point() + first; index < number.point() + last; ++index)
      digits += index >= 0 && index < std::ssize(number.digits()) ? number.digits()[index] : '0';
    return digits;
  };
  return fmt::format("{}{}.{}…{}", number.is_negative() ? "-" : "",
                     digits_between(-std::clamp(number.point(), 1L, 9L), 0), digits_between(0, kHead),
                     digits_between(decimals - kTail, decimals));
}

}  // namespace

std::string count_text(std::uint64_t count) {
  std::string text = std::to_string(count);
  if (text.size() <= 4) return text;
  for (std::size_t digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, " ");
  return text;
}

std::string shortened(const Decimal& number, std::size_t letters) {
  constexpr std::size_t kTail = 6;
  const std::string& text = number.text();
  if (text.size() <= letters) return text;
  return text.substr(0, letters - kTail - 1) + "…" + text.substr(text.size() - kTail);
}

std::string complex_text(std::complex<double> value, int decimals) {
  constexpr double kLongNumber = 1e5;
  const auto part = [&](double number) {
    if (!(std::abs(number) < kLongNumber)) return fmt::format("{:.3g}", number);
    return fmt::format("{:.{}f}", std::abs(number) < 0.5 * std::pow(10, -decimals) ? 0.0 : number, decimals);
  };
  return sum_text(part(value.real()), part(value.imag()));
}

std::string point_text(const DecimalComplex& point, double log2_pixel) {
  constexpr long kMostDecimals = 10;
  const long decimals = std::max(2L, std::lround(std::ceil(-log2_pixel / kOctavesPerDecade)));
  if (decimals <= kMostDecimals) return complex_text(point.rounded(), static_cast<int>(decimals));
  return sum_text(ends_of(point.re, decimals), ends_of(point.im, decimals));
}

RoundLength RoundLength::at_most(double log2_length) {
  const double decades = log2_length / kOctavesPerDecade;
  const double mantissa = std::pow(10, decades - std::floor(decades));
  return {mantissa >= 5 ? 5 : mantissa >= 2 ? 2 : 1, std::lround(std::floor(decades))};
}

double RoundLength::log2() const {
  return std::log2(digit) + static_cast<double>(exponent) * kOctavesPerDecade;
}

std::string RoundLength::text(long long times) const {
  constexpr long kMostZeros = 8;
  if (times == 0) return "0";
  if (std::abs(exponent) > kMostZeros) {
    const long shift = static_cast<long>(std::to_string(std::abs(times * digit)).size()) - 1;
    return with_minus_sign(fmt::format("{:.12g}e{}", static_cast<double>(times * digit) / std::pow(10, shift),
                                       exponent + shift));
  }
  return with_minus_sign(fmt::format("{:.{}f}", static_cast<double>(times * digit) * std::pow(10, exponent),
                                     std::max(0L, -exponent)));
}

std::string magnification_text(double log2_magnification) {
  struct Thing {
    double metres;
    const char* name;
  };
  constexpr double kFirstMetres = 0.17;  // the set's width in its first view
  constexpr auto kThings = std::to_array<Thing>({{0.9, "a doorway"},
                                                 {5, "a room"},
                                                 {105, "a football pitch"},
                                                 {5e3, "a town"},
                                                 {6e4, "a large city"},
                                                 {1.1e6, "France"},
                                                 {3.5e6, "the Moon"},
                                                 {1.3e7, "the Earth"},
                                                 {1.43e8, "Jupiter"},
                                                 {1.4e9, "the Sun"},
                                                 {3e11, "the Earth's orbit"},
                                                 {9e12, "the solar system"},
                                                 {9.5e15, "a light year"},
                                                 {1e21, "the Milky Way"},
                                                 {8.8e26, "the visible universe"}});
  const double decades = log2_magnification / kOctavesPerDecade + std::log10(kFirstMetres);
  const auto beyond = std::lround(std::floor(decades - std::log10(kThings.back().metres)));
  if (beyond >= 3)
    return fmt::format("The whole set would now be 1e{} times as wide as {}", beyond, kThings.back().name);
  for (auto thing = kThings.rbegin(); thing != kThings.rend(); ++thing) {
    if (decades > std::log10(thing->metres))
      return fmt::format("The whole set would now be wider than {}", thing->name);
  }
  return log2_magnification < 0.5 ? "The whole set is no wider than this picture"
                                  : fmt::format("Magnified {:.1f} times", std::exp2(log2_magnification));
}

}  // namespace mandelscope::explain
