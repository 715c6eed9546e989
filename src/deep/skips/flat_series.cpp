#include "deep/skips/flat_series.hpp"

#include "deep/skips/formula_table.hpp"

namespace mandelscope::deep {

FlatSeries::FlatSeries(const program::ExactProgram& program, const BigComplex& point)
    : orbit_(std::make_unique<program::ExactOrbit>(program, point)), z_(point) {}

std::vector<double> FlatSeries::coefficients(const WideMatrix& derivative) {
  using passes::Perturbation;
  constexpr int kLog2Flat = -4;
  constexpr int kPoints = 8;
  static_assert(Perturbation::kLeastSeriesPower + Perturbation::kSeriesTerms <= kPoints);
  std::vector<double> words;
  if (derivative.exponent >= kLog2Flat) return words;

  // The terms from the eighth on, and the roundings, then each spoil a fifth of the second coefficient's
  // digits.
  const long bits = z_.re.bits();
  const int log2_radius = -static_cast<int>(bits / (kPoints + 2));
  BigFloat diagonal(0.5, bits);
  mpfr_sqrt(diagonal.get(), diagonal.get(), MPFR_RNDN);
  std::vector<BigComplex> turns{BigComplex(WideComplex(1, 0), bits)};
  while (turns.size() < kPoints) turns.push_back(turns.back() * BigComplex(diagonal, diagonal));
  std::vector<BigComplex> values;
  for (const BigComplex& turn : turns) {
    const BigComplex offset = turn * BigComplex(WideComplex(1, 0, log2_radius), bits);
    orbit_->set_variable(0, {z_.re + offset.re, z_.im + offset.im});
    orbit_->step();
    values.push_back(program::big_complex(orbit_->variable(0)));
  }
  for (int power = Perturbation::kLeastSeriesPower;
       std::ssize(words) < Perturbation::kSeriesTerms * ELEMENT_WORDS; ++power) {
    BigComplex total(WideComplex(), bits);
    for (int index = 0; index < kPoints; ++index) {
      const BigComplex term = values[index] * turns[(kPoints - power) * index % kPoints];
      total = {total.re + term.re, total.im + term.im};
    }
    total = total * BigComplex(WideComplex(1.0 / kPoints, 0, -power * log2_radius), bits);
    append_stored({&total.re, &total.im}, words);
  }
  return words;
}

}  // namespace mandelscope::deep
