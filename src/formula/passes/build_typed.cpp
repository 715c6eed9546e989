#include <set>

#include <utility>

#include "formula/passes/build.hpp"
#include "formula/passes/crossing.hpp"
#include "formula/passes/lower.hpp"
#include "formula/syntax/parser.hpp"
#include "formula/syntax/random.hpp"

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Recurrence;
using graph::Value;
using syntax::Function;
using syntax::Term;

// Adds a real number, and leaves the imaginary part alone even if it is -0.
Value shifted(Value a, double by) {
  return a + conj(a.with(by));
}

// On the cut, the imaginary part of a is taken as `zero`, and keeps the sign that a real division gives it.
Value area_tangent(Value a, Value zero) {
  const Value ratio = shifted(a, 1) / shifted(-a, 1);
  const Value on_cut = flip(zero * real(1 - a)) + conj(real(ratio));
  return log(select(both(less(ratio, 0), equal(imag(a), 0)), on_cut, ratio)) * 0.5;
}

// log(a + sqrt(a^2 + term))
Value area_function(Value a, double term) {
  const Value sum = a + sqrt(shifted(a * a, term));
  if (!a.node().is_real || term > 0) return log(sum);
  // Below -1 the sum is on the cut. Its terms' imaginary zeros have opposite signs, so they add up to +0.
  return log(select(less(a, -1), real(sum), sum));
}

Value towards_zero(Value part) {
  return select(less(part, 0), -floor(-part), floor(part));
}

// The language's functions in the graph's operations, on Fractint's branches.
Value called(Function function, Value a) {
  // clang-format off
  switch (function) {
    case Function::Sin: return sin(a);
    case Function::Cos: return cos(a);
    case Function::Tan: return apply(Op::Tan, a);
    case Function::Cotan: return apply(Op::Cotan, a);
    case Function::Sinh: return over_i(sin(times_i(a)));
    case Function::Cosh: return cos(times_i(a));
    case Function::Tanh: return over_i(apply(Op::Tan, times_i(a)));
    case Function::Cotanh: return times_i(apply(Op::Cotan, times_i(a)));
    case Function::Cosxx: return conj(cos(a));
    case Function::Asin: return over_i(log(sqrt(shifted(-(a * a), 1)) + times_i(a)));
    case Function::Acos: return over_i(area_function(a, -1));
    case Function::Atan: return times_i(area_tangent(0 - times_i(a), a.with(0)));
    case Function::Asinh: return area_function(a, 1);
    case Function::Acosh: return area_function(a, -1);
    case Function::Atanh: return area_tangent(a, imag(a));
    case Function::Exp: return exp(a);
    case Function::Log: return log(a);
    case Function::Sqr: return a * a;
    case Function::Sqrt: return sqrt(a);
    case Function::Recip: return 1 / a;
    case Function::Ident: return a;
    case Function::Abs: return fold_y(fold_x(a));
    case Function::Cabs: return a.node().is_real ? fold_x(real(a)) : real(sqrt(norm(a)));
    case Function::Conj: return conj(a);
    case Function::Flip: return flip(a);
    case Function::Real: return real(a);
    case Function::Imag: return imag(a);
    case Function::Floor: return floor(a);
    case Function::Ceil: return -floor(-a);
    case Function::Trunc: return real(towards_zero(real(a))) + flip(real(towards_zero(imag(a))));
    case Function::Round: return floor(a + a.with(0.5, 0.5));
    case Function::Zero: return a.with(0);
    case Function::One: return a.with(1);
  }
  // clang-format on
  return a;
}

Value whole_power(Value base, int exponent) {
  if (exponent == 1) return base;
  const Value even = whole_power(base * base, exponent / 2);
  return exponent % 2 == 1 ? even * base : even;
}

// Runs the formula on nodes instead of numbers. Both branches of an `if` are taken, and selected between.
class TreeReader {
 public:
  TreeReader(const syntax::Tree& tree, const syntax::Situation& situation, Recurrence& made)
      : tree_(tree),
        situation_(situation),
        made_(made),
        graph_(made.graph),
        seed_(static_cast<int>(tree.variables.size())) {}

  void read() {
    start();
    const Value test = loop();
    Value goes_on = truth(test);
    if (tree_.reads[syntax::kInside]) {
      const Value steps = graph_.input(graph::Stage::State, true);
      variables_.push_back({steps, steps.with(1), steps.with(1), steps + 1});
      goes_on = both(test, less(steps, maxit_));
    }
    made_.phases = {{.goes_on = goes_on.id}};
    end(test);
    keep_what_is_read();
    made_.depends_on_limit = syntax::reads_limit(tree_);
    made_.depends_on_picture = syntax::reads_picture(tree_);
  }

  Value read_loop(std::vector<Value> variables) {
    values_ = std::move(variables);
    values_.resize(seed_ + 1, graph_.constant(0));
    run(tree_.loop);
    return last_;
  }

 private:
  Value given(std::complex<double> value) { return graph_.parameter(DecimalComplex::from(value)); }

  void start() {
    const Value point = graph_.at(made_.point);
    const Value place = graph_.at(made_.place);
    values_.assign(seed_ + 1, graph_.constant(0));
    last_ = graph_.constant(0);
    for (int index = 0; index < syntax::kParameters; ++index)
      values_[syntax::kP1 + index] = graph_.parameter(situation_.arguments.parameters[index]);
    values_[syntax::kPixel] = point;
    values_[syntax::kPi] = graph_.pi();
    values_[syntax::kE] = exp(graph_.constant(1));
    values_[syntax::kMaxit] = maxit_ = given(situation_.maxit);
    values_[syntax::kIsmand] = graph_.constant(situation_.julia ? 0 : 1);
    values_[syntax::kScrnmax] = given(situation_.scrnmax);
    values_[syntax::kCenter] = given(situation_.center);
    values_[syntax::kMagxmag] = given(situation_.magxmag);
    values_[syntax::kRotskew] = given(situation_.rotskew);
    values_[syntax::kScrnpix] = place;
    values_[syntax::kWhitesq] = syntax::remainder_of(real(place) + imag(place), 2);
    set_seed(syntax::seed_from(real(place), imag(place)));
    if (situation_.julia)
      values_[tree_.reads[syntax::kIsmand] ? syntax::kP1 : syntax::kPixel] = julia_ =
          graph_.parameter(*situation_.julia);
    run(tree_.start);
    anchors_ = values_;
    if (situation_.julia && !tree_.reads[syntax::kIsmand]) values_[syntax::kZ] = point;
  }

  // Finds the state: assumes that no variable changes and that all are real, and drops each assumption that a
  // pass of the loop disproves. Gives the test.
  Value loop() {
    // After so many tries, all that is assigned is taken for complex state.
    constexpr int kHopefulTries = 6;
    const std::vector<Value> first = values_;
    std::vector<Value> before = first;
    assigned_.clear();
    for (int tries = 1;; ++tries) {
      values_ = before;
      if (tree_.reads[syntax::kRand])
        set_seed(syntax::next_seed<Value>({real(values_[seed_]), imag(values_[seed_])}));
      run(tree_.loop);
      bool is_settled = true;
      for (const int index : assigned_) {
        const bool is_state = before[index] != first[index];
        const bool is_real =
            before[index].node().is_real && values_[index].node().is_real && tries < kHopefulTries;
        if (is_state ? is_real == before[index].node().is_real
                     : values_[index] == first[index] && tries < kHopefulTries)
          continue;
        before[index] = graph_.input(graph::Stage::State, is_real);
        is_settled = false;
      }
      if (!is_settled) continue;
      for (const int index : assigned_) {
        if (before[index] != first[index])
          variables_.push_back({before[index], first[index], anchors_[index], values_[index]});
      }
      return last_;
    }
  }

  Remembered remembered(Value value) {
    if (!value.varies()) return {value, value};
    std::vector<int>& reported = made_.phases.front().reported;
    const std::size_t index = std::ranges::find(reported, value.id) - reported.begin();
    if (index == reported.size()) add_report(value);
    return {graph_.at(made_.reports[index].latest), graph_.at(made_.reports[index].earlier)};
  }

  void add_report(Value value) {
    made_.phases.front().reported.push_back(value.id);
    const auto leaf = [&] { return graph_.input(graph::Stage::State, value.node().is_real).id; };
    made_.reports.push_back({leaf(), leaf()});
  }

  void end(Value test) {
    const Value steps = graph_.at(made_.steps);
    add_report(values_[syntax::kZ]);
    const Crossing crossing = crossing_of(test, values_[syntax::kZ], steps, graph_.at(made_.rounding),
                                          variables_, [&](Value value) { return remembered(value); });
    Value excess = crossing.fraction - 1;
    Value is_interior = steps.with(0);
    if (!tree_.colouring.empty()) {
      const Value holds = tree_.reads[syntax::kInside] ? remembered(truth(test)).latest : steps.with(0);
      for (Value& value : values_) value = remembered(value).latest;
      values_[syntax::kPasses] = steps;
      values_[syntax::kSmooth] = select(holds, steps, steps + excess);
      values_[syntax::kInside] = holds;
      run(tree_.colouring);
      excess = last_ - steps;
      is_interior = less(last_, 0);
    }
    made_.ending = {excess.id, is_interior.id, crossing.overshoot.id, (excess + 1).id};
  }

  // Adds the variables that those nodes read, in any step. Gives all the nodes that it came by.
  std::vector<int> add_variables(std::vector<int> roots) {
    Recurrence::Phase& phase = made_.phases.front();
    for (;;) {
      std::vector<int> read = graph_.reach(roots);
      const auto first_read = std::stable_partition(
          variables_.begin(), variables_.end(),
          [&](const LoopVariable& each) { return !std::ranges::binary_search(read, each.leaf.id); });
      const std::span added(first_read, variables_.end());
      if (added.empty()) return read;
      for (const LoopVariable& each : added) {
        made_.variables.push_back({each.leaf.id, each.first.id, each.anchor.id});
        phase.next.push_back(each.next.id);
        roots.insert(roots.end(), {each.first.id, each.next.id});
      }
      variables_.erase(first_read, variables_.end());
    }
  }

  void keep_what_is_read() {
    const Recurrence::Ending& ending = made_.ending;
    Recurrence::Phase& phase = made_.phases.front();
    const std::vector<int> of_ending = graph_.reach({ending.excess, ending.is_interior, ending.overshoot});
    for (std::size_t index = made_.reports.size(); index-- > 1;) {
      const auto [latest, earlier] = made_.reports[index];
      if (std::ranges::binary_search(of_ending, latest) || std::ranges::binary_search(of_ending, earlier))
        continue;
      made_.reports.erase(made_.reports.begin() + index);
      phase.reported.erase(phase.reported.begin() + index);
    }
    const std::vector<int> deciding = add_variables({phase.goes_on});
    made_.deciding_variables = made_.variables.size();
    made_.reads_julia_constant = situation_.julia && std::ranges::binary_search(deciding, julia_.id);
    add_variables(phase.reported);
  }

  void run(const syntax::Block& block) {
    for (const syntax::Statement& statement : block) {
      const Value whole = value_of(statement.expression);
      const Value condition = last_ = truth(whole) == whole ? whole : real(whole);
      if (statement.if_true.empty() && statement.if_false.empty()) continue;
      if (!condition.varies()) {
        run(evaluator_(condition).real() != 0 ? statement.if_true : statement.if_false);
        continue;
      }
      std::vector<Value> if_true = values_;
      run(statement.if_true);
      std::swap(values_, if_true);
      const Value last_if_true = std::exchange(last_, graph_.constant(0));
      run(statement.if_false);
      last_ = select(condition, last_if_true, last_);
      for (const int index : assigned_) values_[index] = select(condition, if_true[index], values_[index]);
    }
  }

  Value value_of(const syntax::Expression& expression) {
    std::vector<Value> stack;
    for (const syntax::Term& term : expression) {
      if (term.kind <= syntax::Term::Kind::Variable) {
        stack.push_back(term.kind == syntax::Term::Kind::Number ? graph_.constant(term.number)
                                                                : values_[term.index]);
      } else if (term.kind < syntax::Term::Kind::Power) {
        stack.back() = of_one(term, stack.back());
      } else {
        const Value right = stack.back();
        stack.pop_back();
        stack.back() = of_two(term.kind, stack.back(), right);
      }
    }
    return stack.back();
  }

  Value of_one(const syntax::Term& term, Value a) {
    if (term.kind == syntax::Term::Kind::Assign) return assign(term.index, a);
    if (term.kind == syntax::Term::Kind::Negate) return -a;
    if (term.kind == syntax::Term::Kind::Modulus) return norm(a);
    if (term.kind == syntax::Term::Kind::Seed)
      return set_seed(syntax::seed_from(real(a) * syntax::kSeedsPerUnit, imag(a) * syntax::kSeedsPerUnit));
    const syntax::Function function = term.kind == syntax::Term::Kind::Call
                                          ? static_cast<syntax::Function>(term.index)
                                          : situation_.arguments.functions[term.index];
    if (function == syntax::Function::Sqr) assign(syntax::kLastSqr, norm(a));
    return called(function, a);
  }

  Value of_two(syntax::Term::Kind kind, Value a, Value b) {
    // clang-format off
    switch (kind) {
      case syntax::Term::Kind::Power: return power(a, b);
      case syntax::Term::Kind::Multiply: return a * b;
      case syntax::Term::Kind::Divide: return a / b;
      case syntax::Term::Kind::Add: return a + b;
      case syntax::Term::Kind::Subtract: return a - b;
      case syntax::Term::Kind::Less: return less(a, b);
      case syntax::Term::Kind::AtMost: return at_most(a, b);
      case syntax::Term::Kind::Greater: return less(b, a);
      case syntax::Term::Kind::AtLeast: return at_most(b, a);
      case syntax::Term::Kind::Equal: return equal(a, b);
      case syntax::Term::Kind::Unequal: return negation(equal(a, b));
      case syntax::Term::Kind::And: return both(a, b);
      default: return either(a, b);
    }
    // clang-format on
  }

  // Zero to any power is zero.
  Value power(Value base, Value exponent) {
    const auto unless_zero = [&](Value value) { return select(nonzero(base), value, base.with(0)); };
    if (exponent.varies()) return unless_zero(exp(exponent * log(base)));
    const std::complex<double> number = evaluator_(exponent);
    const double size = std::abs(number.real());
    if (number.imag() != 0 || size != std::floor(size) || size == 0 || size > syntax::kMaxWholePower)
      return apply(Op::Power, base, exponent);
    return whole_power(number.real() < 0 ? unless_zero(1 / base) : base, static_cast<int>(size));
  }

  Value assign(int index, Value value) {
    assigned_.insert(index);
    return values_[index] = value;
  }

  Value set_seed(const std::array<Value, 2>& seed) {
    assign(seed_, seed[0] + flip(seed[1]));
    return assign(syntax::kRand,
                  seed[0] * (1 / syntax::kSeedModuli[0]) + flip(seed[1] * (1 / syntax::kSeedModuli[1])));
  }

  const syntax::Tree& tree_;
  const syntax::Situation& situation_;
  Recurrence& made_;
  graph::Graph& graph_;
  int seed_;  // the index of a variable that has no name
  Evaluator evaluator_;
  std::vector<Value> values_;  // of the tree's variables
  std::vector<Value> anchors_;
  std::set<int> assigned_;
  std::vector<LoopVariable> variables_;  // the state, until it is known to be needed
  Value last_;                           // the real part of the last expression
  Value maxit_;
  Value julia_;
};

}  // namespace

Value value_of_loop(const syntax::Tree& tree, std::vector<Value> variables, Recurrence& holder) {
  return TreeReader(tree, {}, holder).read_loop(std::move(variables));
}

Recurrence recurrence_of(const syntax::Tree& tree, const syntax::Situation& situation) {
  Recurrence recurrence;
  TreeReader(tree, situation, recurrence).read();
  return recurrence;
}

}  // namespace mandelscope::passes
