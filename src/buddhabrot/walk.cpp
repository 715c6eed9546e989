#include "buddhabrot/walk.hpp"

#include "base/geometry.hpp"
#include "formula/passes/differentiate.hpp"
#include "formula/passes/lower.hpp"

namespace mandelscope::buddhabrot {
namespace {

using graph::Value;
using passes::Complex;
using routine::Bank;
using routine::Real;

constexpr double kEscapeNorm = 4;
// Beyond this, |dz/dc|^2 makes no difference, and a float still holds it.
constexpr double kSteepestSlope = 1e36;

class WalkWriter {
 public:
  WalkWriter(const graph::Recurrence& recurrence, routine::NumberType type, StageKind kind)
      : recurrence_(recurrence), graph_(recurrence.graph), kind_(kind), builder_(type) {
    for (const graph::Recurrence::Variable& variable : recurrence.variables)
      leaves_.push_back(graph_.at(variable.leaf));
    // Only the strides of a chain and its dither read the derivative.
    for (std::size_t index = 0; !kind.is_uniform && index < recurrence.variables.size(); ++index)
      leaves_.push_back(graph_.input(graph::Stage::State));
  }

  routine::Routine write(int steps) {
    start();
    const Real hits_before = hits_;
    for (int step = 0; step < steps; ++step) take(step);
    const Real has_hit = less(hits_before, hits_);
    const Real is_plotted = less(0, word(Bank::Own, WALK_WEIGHT));
    const Real repeats = both(both(goes_on_, !is_plotted), watch_for_cycle());

    put(Bank::State, WALK_STEPS, steps_);
    put(Bank::State, WALK_PERIOD, select(repeats, period_, number(0)));
    put(Bank::Flag, WALK_HAS_ENDED, either(either(!goes_on_, repeats), at_most(stop_, steps_)));
    if (kind_.narrows) put(Bank::State, WALK_INNER_HITS, inner_hits_);
    if (!kind_.narrows || !kind_.is_uniform) put(Bank::State, WALK_HITS, hits_);
    if (!kind_.is_uniform) put(Bank::State, WALK_SLOPE, slope_);
    if (!kind_.narrows) {
      put(Bank::State, WALK_HIT_RE, hit_re_);
      put(Bank::State, WALK_HIT_IM, hit_im_);
      put(Bank::State, WALK_HITS_END, select(has_hit, steps_, word(Bank::State, WALK_HITS_END)));
      put(Bank::Flag, WALK_PLOTS, both(has_hit, is_plotted));
    }
    for (std::size_t index = 0; index < values_.size(); ++index) {
      put(Bank::State, first_word(index), values_[index].re);
      if (!leaves_[index].node().is_real) put(Bank::State, first_word(index) + 1, values_[index].im);
    }
    return builder_.routine(outputs_);
  }

  int state_words() const { return state_words_; }

 private:
  Real number(double value) { return builder_.constant(value); }
  Real word(Bank bank, int index) { return builder_.input({bank, index}); }
  void put(Bank bank, int index, Real value) { outputs_.emplace_back(routine::Port{bank, index}, value); }
  static int first_word(std::size_t leaf) { return WALK_STATE_WORDS + 2 * static_cast<int>(leaf); }
  Complex complex(Real re, Real im) { return {re, im, number(0), number(0)}; }
  Real kept(int index, Real at_start) { return select(is_fresh_, at_start, word(Bank::State, index)); }

  // A Lowering that reads the present values of the leaves.
  std::unique_ptr<passes::Lowering> lowering() {
    auto made = std::make_unique<passes::Lowering>(builder_, passes::Arithmetic::Options{}, [this](Value) {
      return complex(word(Bank::Own, WALK_RE), word(Bank::Own, WALK_IM));
    });
    for (std::size_t index = 0; index < values_.size(); ++index) made->set(leaves_[index], values_[index]);
    return made;
  }

  // Those nodes, and then their derivatives by c if they are kept.
  std::vector<Value> with_changes(std::vector<Value> nodes) {
    if (kind_.is_uniform) return nodes;
    passes::Tangent tangent;
    // The derivative is taken along a slanting direction, since a formula may ignore either axis.
    tangent.set(graph_.at(recurrence_.point),
                recurrence_.is_conformal ? graph_.constant(1) : graph_.constant(0.8, 0.6));
    const std::size_t variables = recurrence_.variables.size();
    for (std::size_t index = 0; index < variables; ++index)
      tangent.set(leaves_[index], leaves_[variables + index]);
    for (std::size_t index = 0, count = nodes.size(); index < count; ++index)
      nodes.push_back(tangent(nodes[index]));
    return nodes;
  }

  void start() {
    steps_ = word(Bank::State, WALK_STEPS);
    stop_ = word(Bank::Own, WALK_STOP);
    steps_left_ = stop_ - steps_;
    is_fresh_ = equal(steps_, 0);
    hits_ = kept(WALK_HITS, number(0));
    inner_hits_ = kept(WALK_INNER_HITS, number(0));
    slope_ = kept(WALK_SLOPE, number(kSteepestSlope));
    hit_re_ = word(Bank::State, WALK_HIT_RE);
    hit_im_ = word(Bank::State, WALK_HIT_IM);

    std::vector<Value> first;
    first.reserve(recurrence_.variables.size());
    for (const graph::Recurrence::Variable& variable : recurrence_.variables)
      first.push_back(graph_.at(variable.first));
    const auto lower = lowering();
    for (const Value node : with_changes(first)) {
      const Complex value = (*lower)(node);
      const int place = first_word(values_.size());
      const bool is_real = leaves_[values_.size()].node().is_real;
      values_.push_back(complex(kept(place, value.re), is_real ? number(0) : kept(place + 1, value.im)));
    }
    state_words_ = first_word(values_.size());
    goes_on_ = recurrence_.starts_on_orbit() ? at_most(norm_of(values_.front()), kEscapeNorm) : number(1);
  }

  static Real norm_of(const Complex& a) { return a.re * a.re + a.im * a.im; }

  Real is_in(int window, const Complex& z) {
    const auto form = [&](int first) {
      const Real partial = word(Bank::View, first + 1) * z.im + word(Bank::View, first + 2);
      return abs(word(Bank::View, first) * z.re + partial);
    };
    return less(max(form(window), form(window + WINDOW_WORDS / 2)), 1);
  }

  // After an orbit has ended its values run wild, but `goes_on_` stays false.
  void take(int step) {
    const graph::Recurrence::Phase& phase = recurrence_.phases[step % recurrence_.phases.size()];
    const auto lower = lowering();
    const std::vector<Value> reported = with_changes({graph_.at(phase.reported.front())});
    const Complex z = (*lower)(reported.front());
    const Real passes = recurrence_.is_lines ? at_most(norm_of(z), kEscapeNorm)
                                             : both(lower->truth_of(graph_.at(phase.goes_on)),
                                                    is_finite(abs(z.re) + abs(z.im)));
    goes_on_ = both(goes_on_, both(passes, less(step, steps_left_)));
    steps_ = steps_ + number_of(goes_on_);

    // z_1 is c itself, or its image under one step, and would only add a haze.
    const Real counts = step == 0 ? both(goes_on_, !is_fresh_) : goes_on_;
    const Real is_hit = both(counts, is_in(RULE_WINDOW, z));
    const Real slope = kind_.is_uniform ? number(1) : norm_of((*lower)(reported.back()));
    hits_ = hits_ + number_of(is_hit);
    inner_hits_ = inner_hits_ + number_of(both(counts, is_in(RULE_INNER_WINDOW, z)));
    // Min gives its second operand, or else the number, where the first is NaN.
    slope_ = select(is_hit, min(slope, slope_), slope_);
    hit_re_ = select(is_hit, z.re, hit_re_);
    hit_im_ = select(is_hit, z.im, hit_im_);
    if (!kind_.narrows) {
      put(Bank::Result, WALK_POINT_WORDS * step, select(is_hit, z.re, number(WALK_MISS)));
      put(Bank::Result, WALK_POINT_WORDS * step + 1, z.im);
    }
    const std::vector<Value> next = with_changes(graph_.at(phase.next));
    for (std::size_t index = 0; index < next.size(); ++index) {
      const Complex value = (*lower)(next[index]);
      values_[index] = complex(value.re, leaves_[index].node().is_real ? number(0) : value.im);
    }
  }

  // Brent's method. Only an exact repeat counts: an orbit that comes merely close may still escape.
  Real watch_for_cycle() {
    constexpr double kSnapshotGrowth = 1.5;
    const int when = state_words_++;
    const Real snapshot_steps = kept(when, number(0));
    const Real remembers = at_most(snapshot_steps * kSnapshotGrowth, steps_);
    put(Bank::State, when, select(remembers, steps_, snapshot_steps));
    period_ = steps_ - snapshot_steps;
    Real repeats = !is_fresh_;
    for (const Complex& value : std::span(values_).first(recurrence_.variables.size())) {
      for (const Real part : {value.re, value.im}) {
        const Real seen = word(Bank::State, state_words_);
        repeats = both(repeats, equal(part, seen));
        put(Bank::State, state_words_++, select(remembers, part, seen));
      }
    }
    return repeats;
  }

  const graph::Recurrence& recurrence_;
  graph::Graph graph_;
  StageKind kind_;
  routine::Builder builder_;
  routine::Assignments outputs_;
  std::vector<Value> leaves_;  // the variables, and then any derivatives
  std::vector<Complex> values_;
  int state_words_ = 0;
  Real is_fresh_, goes_on_, steps_, stop_, steps_left_, period_, hits_, inner_hits_, slope_, hit_re_, hit_im_;
};

}  // namespace

Walk::Walk(const graph::Recurrence& recurrence, routine::NumberType number_type, StageKind stage_kind,
           int wanted_steps)
    : type(number_type), kind(stage_kind) {
  // The most that a routine may cost. A longer one only takes longer to compile.
  constexpr double kDearestWalk = 1200;
  const auto phases = static_cast<int>(recurrence.phases.size());
  // Every kind has the same steps, so that all see a cycle at the same moment.
  const double step_cost = WalkWriter(recurrence, type, {}).write(phases).cost() / phases;
  steps =
      divide_rounding_up(std::clamp(static_cast<int>(kDearestWalk / step_cost), 1, wanted_steps), phases) *
      phases;
  WalkWriter writer(recurrence, type, kind);
  routine = writer.write(steps);
  state_words = writer.state_words();
}

}  // namespace mandelscope::buddhabrot
