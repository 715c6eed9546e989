#include "formula/catalogue/formula.hpp"

#include <mutex>
#include <variant>

#include "base/recently_used.hpp"
#include "formula/catalogue/fractal.hpp"
#include "formula/passes/analyse.hpp"
#include "formula/passes/build.hpp"
#include "formula/passes/power_map.hpp"

namespace mandelscope::catalogue {
namespace {

using graph::Recurrence;

Recurrence typed_recurrence(const TypedFormula& typed, const syntax::Situation& situation, bool keeps_test) {
  Recurrence made = passes::recurrence_of(typed.tree(), situation);
  std::vector<graph::Lines> named;
  for (const NamedFormula& each : named_formulas()) named.push_back(each.lines);
  // Whether it came to lines would depend on the limit, which those who ask do not all know.
  if (made.depends_on_limit) return made;
  const std::optional<passes::FoundPowerMap> found = passes::find_power_map(made, named);
  if (!found) return made;
  made.power_map = found->map;
  // In Fractint's notation to the letter, only the simple ones have always been drawn as lines.
  const bool may_be_lines = found->is_simple || typed.notation() != Notation::Fractint;
  if (may_be_lines && !keeps_test && typed.tree().colouring.empty()) passes::make_lines(made, found->added);
  return made;
}

}  // namespace

struct Formula::Definition {
  explicit Definition(std::variant<graph::Lines, TypedFormula> written, bool with_own_test = false)
      : source(std::move(written)), keeps_test(with_own_test) {}

  std::variant<graph::Lines, TypedFormula> source;
  bool keeps_test;
  std::mutex mutex;
  RecentlyUsed<syntax::Situation, std::shared_ptr<const Recurrence>, 4> recurrences;
};

Formula::Formula(graph::Lines lines)
    : definition_(lines.is_quadratic() ? nullptr : std::make_shared<Definition>(std::move(lines))) {}

Formula::Formula(TypedFormula typed) : definition_(std::make_shared<Definition>(std::move(typed))) {}

Formula::Definition& Formula::definition() const {
  static Definition quadratic{graph::Lines()};
  return definition_ ? *definition_ : quadratic;
}

const graph::Lines* Formula::lines() const {
  return std::get_if<graph::Lines>(&definition().source);
}

const TypedFormula* Formula::typed() const {
  return std::get_if<TypedFormula>(&definition().source);
}

Formula Formula::with_own_test() const {
  Formula literal = *this;
  if (typed() != nullptr) literal.definition_ = std::make_shared<Definition>(*typed(), true);
  return literal;
}

std::shared_ptr<const Recurrence> Formula::recurrence(syntax::Situation situation) const {
  // What the formula does not read must not tell situations apart.
  if (typed() == nullptr || !syntax::reads_picture(typed()->tree()))
    situation = {.julia = situation.julia,
                 .maxit = typed() != nullptr && syntax::reads_limit(typed()->tree()) ? situation.maxit : 0};
  situation.arguments = typed() != nullptr ? typed()->arguments : syntax::Arguments();
  const std::scoped_lock lock(definition().mutex);
  std::shared_ptr<const Recurrence>& known = definition().recurrences[situation];
  if (known) return known;
  Recurrence made = typed() != nullptr ? typed_recurrence(*typed(), situation, definition().keeps_test)
                                       : passes::recurrence_of(*lines(), situation.julia);
  passes::analyse(made);
  return known = std::make_shared<Recurrence>(std::move(made));
}

bool Formula::has_text_of(const Formula& other) const {
  return typed() != nullptr && other.typed() != nullptr ? typed()->text() == other.typed()->text()
                                                        : *this == other;
}

bool Formula::operator==(const Formula& other) const {
  return definition_ == other.definition_ || (definition().source == other.definition().source &&
                                              definition().keeps_test == other.definition().keeps_test);
}

}  // namespace mandelscope::catalogue
