#include "formula/passes/perturb.hpp"

#include <numeric>

#include <stdexcept>

#include "formula/passes/bound.hpp"
#include "formula/passes/differentiate.hpp"
#include "formula/passes/rounding.hpp"

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Recurrence;
using graph::Value;

// A function's remainder comes from its series while the operand's change has a lower exponent than this.
constexpr double kSeriesExponent = -3;

// What perturbation derives for a node, whose value on the reference is V.
struct Terms {
  Value value;  // the sample's own
  Value delta;  // value - V
  Value rest;   // the delta less its part that is linear in the leaves' deltas
};

class Rules {
 public:
  Rules(bool is_guarded, Rounding& rounding) : is_guarded_(is_guarded), rounding_(rounding) {}

  void set_leaf(Value leaf, Value delta) { of_.set(leaf, {stored(leaf) + delta, delta, leaf.absent()}); }
  Terms operator()(Value node) { return of_(node); }

 private:
  Terms terms_of(Value node) {
    if (!node.varies()) return {stored(node), node.absent(), node.absent()};
    const Terms terms = by_operation(node);
    // The operands of a line's products are as accurate this way, and its sum with c is more so.
    const bool follows_reference = !is_guarded_ && node.op() != Op::Norm && !is_stepwise(node.op());
    return follows_reference ? Terms{stored(node) + terms.delta, terms.delta, terms.rest} : terms;
  }

  Terms by_operation(Value node) {
    const Op op = node.op();
    if (op == Op::Select) return of_select(node);
    const Value big_a = node.operand(0);
    const Terms a = of_(big_a);
    const Terms b = operands_of(op) > 1 ? of_(node.operand(1)) : a;
    switch (op) {
      case Op::FoldX:
      case Op::FoldY:
        return of_fold(op, stored(big_a), a);
      case Op::Norm:
        return {norm(a.value), real((stored(big_a) + a.value) * conj(a.delta)),
                real(stored(big_a) * conj(a.rest)) * 2 + norm(a.delta)};
      case Op::Add:
      case Op::Subtract:
        return of_sum(node, a, b);
      case Op::Multiply:
        return of_product(node, a, b);
      case Op::Divide: {
        const Value delta = (a.delta - stored(node) * b.delta) / b.value;
        return {a.value / b.value, delta,
                (a.rest - stored(node) * b.rest - b.delta * delta) / stored(node.operand(1))};
      }
      case Op::Tan:
        return of_(sin(big_a) / cos(big_a));
      case Op::Cotan:
        return of_(cos(big_a) / sin(big_a));
      case Op::Floor: {
        // The offset is taken from the nearest whole number, which keeps the side that the reference is on.
        const Value offset = big_a - floor(big_a + node.with(0.5, 0.5));
        const Value delta = floor(stored(offset) + a.delta) - stored(floor(offset));
        return {stored(node) + delta, delta, delta};
      }
      case Op::Nonzero:
        return jumping(node, nonzero(a.value));
      case Op::Less:
      case Op::AtMost:
      case Op::Equal:
        if (!is_guarded_) return jumping(node, apply(op, a.value, b.value));
        return jumping(node, apply(op, of_(margin_of(node)).value, node.with(0)));
      default:
        if (moves_only_signs(op)) return {apply(op, a.value), apply(op, a.delta), apply(op, a.rest)};
        return of_function(node, a, b.value);
    }
  }

  static Terms jumping(Value node, Value value) {
    const Value delta = value - stored(node);
    return {value, delta, delta};
  }

  // One part of a sample's value, which may be far smaller than the other.
  static Value part_of(Op part, Value reference, const Terms& terms) {
    return apply(part, reference) + apply(part, terms.delta);
  }

  static Terms of_fold(Op fold, Value reference, const Terms& a) {
    const Op part = fold == Op::FoldX ? Op::Real : Op::Imag;
    const Value side = apply(part, reference);
    const Value outwards = select(less(side, 0), -part_of(part, reference, a), part_of(part, reference, a));
    const Value jump = select(less(outwards, 0), outwards * -2, reference.with(0));
    return {apply(fold, a.value),
            apply(fold == Op::FoldX ? Op::FoldXDelta : Op::FoldYDelta, reference, a.delta),
            mirrored(fold, side, a.rest) + (fold == Op::FoldX ? jump : flip(jump))};
  }

  // A sum that cancels is more accurate as the sum of the reference's value and the delta, if those are
  // smaller than its terms.
  Terms of_sum(Value node, const Terms& a, const Terms& b) {
    const Value delta = apply(node.op(), a.delta, b.delta);
    const Value of_terms = apply(node.op(), a.value, b.value);
    const Value of_delta = stored(node) + delta;
    const Value is_better = less(rounding_.error_of(of_delta), rounding_.error_of(of_terms));
    return {apply(Op::Refine, is_better, of_delta, of_terms), delta, apply(node.op(), a.rest, b.rest)};
  }

  static Terms of_product(Value node, const Terms& a, const Terms& b) {
    const Value big_a = stored(node.operand(0));
    const Value big_b = stored(node.operand(1));
    if (node.operand(0) != node.operand(1)) {
      return {a.value * b.value, big_a * b.delta + a.delta * b.value,
              big_a * b.rest + a.rest * big_b + a.delta * b.delta};
    }
    return {a.value * a.value, apply(Op::SquareDelta, big_a, a.delta),
            big_a * 2 * a.rest + a.delta * a.delta};
  }

  // Where a sample takes the other branch than the reference, its delta is that branch's delta plus the gap
  // between the branches on the reference.
  Terms of_select(Value node) {
    const Value holds = truth(of_(node.operand(0)).value);
    const Value held = stored(truth(node.operand(0)));
    const Terms a = of_(node.operand(1));
    const Terms b = of_(node.operand(2));
    const Value delta =
        select(holds, stored(node.operand(1) - node) + a.delta, stored(node.operand(2) - node) + b.delta);
    return {select(holds, a.value, b.value), delta,
            select(equal(holds, held), select(holds, a.rest, b.rest),
                   delta - select(held, a.delta - a.rest, b.delta - b.rest))};
  }

  // Near the reference the rest is a series. Further off, or across a cut, the delta is a plain difference.
  static Terms of_function(Value node, const Terms& a, Value power) {
    const Op op = node.op();
    const Value big_a = stored(node.operand(0));
    const Value reference = stored(node);
    const Value slope = stored(slope_of(node));
    const bool has_cut = op == Op::Sqrt || op == Op::Log || op == Op::Power;
    const Value change =
        has_cut ? a.delta * stored(select(nonzero(node.operand(0)), 1 / node.operand(0), node.with(0)))
                : a.delta;
    Value is_near = less(exponent(change), kSeriesExponent);
    Value operand = a.value;
    if (has_cut) is_near = both(nonzero(big_a), is_near);
    if (has_cut && !node.operand(0).node().is_real) {
      const Value is_below = less(part_of(Op::Imag, big_a, a), 0);
      operand = apply(Op::Refine, is_near, select(is_below, conj(fold_y(operand)), fold_y(operand)), operand);
      is_near = both(is_near, either(less(0, big_a), equal(is_below, less(imag(big_a), 0))));
    }
    if (op == Op::Power) is_near = both(is_near, less(exponent(change * power), kSeriesExponent - 1));
    const Value value = apply(op, operand, power);
    Value tail = node.absent();
    if (op == Op::Sqrt) {
      const Value delta = a.delta / (reference + value);
      tail = -(delta * delta * slope);
    } else if (op == Op::Exp) {
      tail = reference * apply(Op::ExpTail, change);
    } else if (op == Op::Log) {
      tail = apply(Op::LogTail, change);
    } else if (op == Op::Power) {
      const Value of_log = apply(Op::LogTail, change);
      tail = reference * (power * of_log + apply(Op::ExpTail, power * (change + of_log)));
    } else if (op == Op::Sin || op == Op::Cos) {
      tail = slope * apply(Op::SinTail, change) + reference * apply(Op::CosTail, change);
    } else {
      throw std::logic_error("a function has no remainder");
    }
    return {value, select(is_near, slope * a.delta + tail, value - reference),
            select(is_near, slope * a.rest + tail, value - reference - slope * (a.delta - a.rest))};
  }

  bool is_guarded_;
  Rounding& rounding_;
  graph::NodeMap<Terms> of_{[this](Value node) { return terms_of(node); }};
};

class Perturber {
 public:
  explicit Perturber(Perturbation& made)
      : made_(made), recurrence_(*made.recurrence), graph_(made.graph), rules_(made.is_guarded(), rounding_) {
    for (const Recurrence::Variable& variable : recurrence_.variables) {
      leaves_.push_back(graph_.at(variable.leaf));
      deltas_.push_back(graph_.input(graph::Stage::State));
      made_.deltas.push_back(deltas_.back().id);
      plain_.set(leaves_.back(), deltas_.back());
    }
    leaves_.push_back(graph_.at(recurrence_.point));
    deltas_.push_back(graph_.input(graph::Stage::Point));
    made_.point_delta = deltas_.back().id;
    const std::vector<Value> slopes = graph_.at(made_.slopes);
    for (std::size_t index = 0; index < leaves_.size(); ++index)
      rules_.set_leaf(leaves_[index], deltas_[index] + linear_part(slopes, index));
    plain_.set(leaves_.back(), rules_(leaves_.back()).value);
  }

  void add_start() {
    for (const Recurrence::Variable& variable : recurrence_.variables) {
      made_.first_deltas.push_back(delta_of(graph_.at(variable.first)).id);
      made_.firsts.push_back(stored(graph_.at(variable.first)).id);
      made_.anchors.push_back(stored(graph_.at(variable.anchor)).id);
    }
    std::vector<int> no_row;
    for (const std::vector<int>& roots : {made_.first_deltas, made_.firsts, made_.anchors})
      note_stored(roots, no_row);
  }

  void add_phase(const Recurrence::Phase& exact) {
    Perturbation::Phase& phase = made_.phases.emplace_back();
    std::vector<int> roots;
    const auto root = [&](Value value) { return roots.emplace_back(value.id); };
    const auto plainly = [&](int id) { return made_.is_guarded() ? root(plain_(graph_.at(id))) : 0; };
    const std::vector<Value> slopes = next_slopes(exact);
    std::vector<Value> gaps;
    for (std::size_t index = 0; index < exact.next.size(); ++index) {
      const Value next = graph_.at(exact.next[index]);
      const Value anchor = graph_.at(recurrence_.variables[index].anchor);
      gaps.push_back(stored(anchor == next.with(0) ? next : next - anchor));
      phase.next.push_back({root(delta_of(next) + linear_part(slopes, index)), root(delta_of(next)),
                            root(rules_(next).value), root(stored(next)), root(gaps.back()),
                            plainly(next.id)});
      for (const Value leaf : leaves_) {
        const auto [of_one, of_i] = derivatives(next, leaf);
        const Value stored_of_one = from_table(of_one);
        phase.stored_jacobian.push_back(
            {root(stored_of_one),
             root(recurrence_.is_conformal ? times_i(stored_of_one) : from_table(of_i))});
      }
    }
    phase.goes_on = root(rules_(graph_.at(exact.goes_on)).value);
    phase.plain_goes_on = plainly(exact.goes_on);
    for (const int reported : exact.reported) {
      phase.reported.push_back(root(rules_(graph_.at(reported)).value));
      phase.plain_reported.push_back(plainly(reported));
    }
    const Radii radii = linear_radii(recurrence_, exact, graph_, phase.stored_jacobian, gaps);
    phase.log2_delta_radius = root(radii.log2_delta);
    phase.log2_point_radius = root(radii.log2_point);

    phase.row = exact.next;
    if (made_.is_guarded()) phase.row.insert(phase.row.end(), exact.reported.begin(), exact.reported.end());
    phase.row.insert(phase.row.end(), made_.series.begin(), made_.series.end());
    for (const Value slope : slopes) phase.row.push_back(slope.id);
    // A sample that leaves the reference at its end has to know that it does.
    if (!slopes.empty()) root(stored(truth(graph_.at(exact.goes_on))));
    note_stored(roots, phase.row);
  }

 private:
  // The linear part of that variable's delta, if the reference has slopes.
  Value linear_part(std::span<const Value> slopes, std::size_t variable) const {
    const std::size_t first = variable * made_.slope_columns();
    const Value point = deltas_.back();
    if (first >= slopes.size()) return point.absent();
    return recurrence_.is_conformal
               ? stored(slopes[first]) * point
               : apply(Op::Linear, point, stored(slopes[first]), stored(slopes[first + 1]));
  }

  std::vector<Value> next_slopes(const Recurrence::Phase& exact) {
    const std::size_t columns = made_.slope_columns();
    std::vector<Value> next;
    next.reserve(made_.slopes.size());
    std::array<Tangent, 2> along;
    for (std::size_t index = 0; index < made_.slopes.size(); ++index)
      along[index % columns].set(leaves_[index / columns], graph_.at(made_.slopes[index]));
    along[0].set(leaves_.back(), graph_.constant(1));
    along[1].set(leaves_.back(), graph_.constant(0, 1));
    for (std::size_t index = 0; index < made_.slopes.size(); ++index)
      next.push_back(along[index % columns](graph_.at(exact.next[index / columns])));
    return next;
  }

  std::array<Value, 2> derivatives(Value node, Value leaf) {
    const auto along = [&](Value direction) {
      const auto [place, is_new] = tangents_.try_emplace({leaf.id, direction.id});
      if (is_new) place->second.set(leaf, direction);
      return place->second(node);
    };
    const Value of_one = along(node.with(1));
    return {of_one, recurrence_.is_conformal ? times_i(of_one) : along(node.with(0, 1))};
  }

  // The derivatives of a line cancel nowhere, so they are computed from the values that its step stores
  // anyway.
  Value from_table(Value derivative) {
    if (made_.is_guarded()) return stored(derivative);
    graph::Substitution with_stored;
    for (const Recurrence::Phase& phase : recurrence_.phases) {
      for (const int id : graph_.reach(phase.next)) with_stored.set(graph_.at(id), stored(graph_.at(id)));
    }
    return with_stored(derivative);
  }

  // With slopes, the reference has the part that is linear in the point.
  Value delta_of(Value node) {
    if (!made_.is_guarded()) return rules_(node).delta;
    Value total = node.stage() == graph::Stage::State ? with_series(rules_(node).rest) : rules_(node).rest;
    for (std::size_t index = 0; index < leaves_.size() - (made_.slopes.empty() ? 0 : 1); ++index) {
      const auto [of_one, of_i] = derivatives(node, leaves_[index]);
      total = total + (recurrence_.is_conformal
                           ? stored(of_one) * deltas_[index]
                           : apply(Op::Linear, deltas_[index], stored(of_one), stored(of_i)));
    }
    return total;
  }

  // The series is taken where it has converged, and agrees with the rest to within the rest's own error. If
  // it does not, the sample has crossed to another branch.
  Value with_series(Value rest) {
    constexpr double kSlackBits = 5;
    if (made_.series.empty()) return rest;
    const Value delta = deltas_.front();
    const Value digits = graph_.at(made_.digits);
    Value sum = delta.absent();
    for (auto leaf = made_.series.rbegin(); leaf != made_.series.rend(); ++leaf)
      sum = (sum + stored(graph_.at(*leaf))) * delta;
    sum = sum * delta;
    const Value last_term =
        exponent(stored(graph_.at(made_.series.back()))) +
        exponent(delta) * (Perturbation::kLeastSeriesPower + Perturbation::kSeriesTerms - 1);
    const Value agrees = less(exponent(sum - rest) + digits, rounding_.error_of(rest) + kSlackBits);
    return select(both(agrees, less(last_term + digits, exponent(sum) + kSlackBits)), sum, rest);
  }

  // Gives each stored value that those nodes read a slot, in the row or among the fixed ones.
  void note_stored(const std::vector<int>& roots, std::vector<int>& row) {
    for (const int id : graph_.reach(roots)) {
      if (graph_.node(id).op != Op::Stored) continue;
      const Value exact = graph_.at(id).operand(0);
      std::vector<int>& slots = exact.stage() == graph::Stage::State ? row : made_.fixed;
      const bool is_variable = std::find(leaves_.begin(), leaves_.end() - 1, exact) != leaves_.end() - 1;
      if (!is_variable && std::ranges::find(slots, exact.id) == slots.end()) slots.push_back(exact.id);
    }
  }

  Perturbation& made_;
  const Recurrence& recurrence_;
  graph::Graph& graph_;
  Rounding rounding_;
  Rules rules_;
  std::vector<Value> leaves_;  // the variables, and then the point
  std::vector<Value> deltas_;  // of those
  std::map<std::pair<int, int>, Tangent> tangents_;
  graph::NodeMap<Value> plain_{
      [this](Value node) { return node.varies() ? rebuilt(node, std::ref(plain_)) : stored(node); }};
};

}  // namespace

Value stored(Value exact) {
  if (exact.op() <= Op::Constant) return exact;
  return moves_only_signs(exact.op()) ? apply(exact.op(), stored(exact.operand(0)))
                                      : exact.graph->stored(exact);
}

bool Perturbation::has_careful_form(const Recurrence& recurrence) {
  if (recurrence.deciding_variables > 1) return true;
  if (recurrence.is_lines || recurrence.variables.size() != 1 || !recurrence.is_conformal) return false;
  // The series has no terms in the point, so that must only be added.
  graph::Graph graph = recurrence.graph;
  Tangent by_point;
  by_point.set(graph.at(recurrence.point), graph.constant(1));
  return !by_point(graph.at(recurrence.phases.front().next.front())).varies();
}

Perturbation::Perturbation(std::shared_ptr<const Recurrence> of, bool is_careful)
    : recurrence(std::move(of)), graph(recurrence->graph), digits(graph.input(graph::Stage::Point, true).id) {
  const std::size_t count = recurrence->variables.size();
  for (std::size_t slope = 0; is_careful && count > 1 && slope < count * slope_columns(); ++slope)
    slopes.push_back(graph.input(graph::Stage::State).id);
  for (int term = 0; is_careful && count == 1 && term < kSeriesTerms; ++term)
    series.push_back(graph.input(graph::Stage::State).id);
  Perturber perturber(*this);
  perturber.add_start();
  for (const Recurrence::Phase& phase : recurrence->phases) perturber.add_phase(phase);
}

std::size_t Perturbation::row_slots() const {
  return std::ranges::max(phases, {}, [](const Phase& phase) { return phase.row.size(); }).row.size();
}

}  // namespace mandelscope::passes
