#include "cli/formula_flags.hpp"

#include "cli/values.hpp"
#include "formats/formulas.hpp"
#include "formats/fractint/formula_file.hpp"
#include "formats/open.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/numbers.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::cli {
namespace {

formats::Document parse_formula(const std::string& text) {
  const std::string lower = lower_case(text);
  const std::size_t hash = std::min({lower.find(".frm#"), lower.find(".par#"), text.size() - 4}) + 4;
  const std::string_view file = std::string_view(lower).substr(0, hash);
  if (contains(text, "\n") || !(file.ends_with(".frm") || file.ends_with(".par")))
    return formats::document_of({.formula = catalogue::formula_from(formats::plain_text(text))});
  return formats::open_formula(parse_path(text.substr(0, hash)),
                               text.substr(std::min(hash + 1, text.size())));
}

// "3" or "3,0.5". A comma always parts two numbers, as it does in a formula.
DecimalComplex parse_parameter(std::string_view text) {
  const bool is_pair = text.find_first_of(",;i") != std::string_view::npos || contains(trimmed(text), " ");
  if (!is_pair) return {formats::parse_finite(text), Decimal()};
  const DecimalComplex point = formats::parse_point(text);
  return {formats::parse_finite(point.re.text()), formats::parse_finite(point.im.text())};
}

syntax::Function parse_function(std::string_view text) {
  const auto names = syntax::function_names();
  return static_cast<syntax::Function>(index_among(text, {names.begin(), names.end()}));
}

}  // namespace

formats::Document read_formula_flags(const CommandLine& arguments, catalogue::Fractal& fractal) {
  formats::Document named = arguments.get("--formula", parse_formula).value_or(formats::Document());
  if (named.scene) fractal.formula = named.scene->fractal.formula;
  std::optional<catalogue::TypedFormula> typed;
  if (fractal.formula.typed() != nullptr) typed = *fractal.formula.typed();
  const auto is_given = [&](const std::string& flag, bool (catalogue::TypedFormula::*uses)(int) const,
                            int index) {
    if (arguments.has(flag) && !(typed && ((*typed).*uses)(index)))
      throw InputError(fmt::format("{}: this formula does not use {}", flag, flag.substr(2)));
    return arguments.has(flag);
  };
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (const std::string flag = fmt::format("--p{}", index + 1);
        is_given(flag, &catalogue::TypedFormula::uses_parameter, index))
      formats::set_parameter(*typed, index, *arguments.get(flag, parse_parameter));
  }
  for (int index = 0; index < syntax::kVariableFunctions; ++index) {
    if (const std::string flag = fmt::format("--fn{}", index + 1);
        is_given(flag, &catalogue::TypedFormula::uses_function, index))
      arguments.read(flag, typed->arguments.functions[index], parse_function);
  }
  if (typed && typed->arguments != fractal.formula.typed()->arguments) typed->choose_anew();
  if (typed) fractal.formula = *typed;
  const bool is_changed = arguments.has("--julia") || arguments.has("--formula");
  if (is_changed && fractal.julia && typed && !catalogue::has_julia_sets(fractal.formula))
    throw InputError(
        "this formula has no Julia sets: its loop must use both z and the pixel, or else ismand");
  return named;
}

}  // namespace mandelscope::cli
