#include "formula/catalogue/situation.hpp"

namespace mandelscope::catalogue {

syntax::Situation situation_of(const Fractal& fractal) {
  syntax::Situation situation;
  if (const TypedFormula* typed = fractal.formula.typed()) situation.arguments = typed->arguments;
  situation.julia = fractal.julia;
  situation.maxit = kAutomaticMaxit;
  return situation;
}

bool has_julia_sets(const Formula& formula) {
  // Any constant will do that chooses no branch by being zero or real.
  const auto julia = recurrence_of({DecimalComplex::from({0.25, 0.5}), formula});
  return julia->reads_point && julia->reads_julia_constant;
}

}  // namespace mandelscope::catalogue
