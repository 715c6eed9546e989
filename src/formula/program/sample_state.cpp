#include "formula/program/sample_state.hpp"

namespace mandelscope::program {

using graph::Value;
using routine::Bank;

SampleState::SampleState(const graph::Recurrence& recurrence, Values variables, Value point,
                         bool has_exponents, bool has_estimate, Program& program, routine::Builder& builder)
    : recurrence_(recurrence),
      graph_(*point.graph),
      variables_(std::move(variables)),
      point_(point),
      has_exponents_(has_exponents),
      program_(program),
      builder_(builder),
      axes_{graph_.input(graph::Stage::Point), graph_.input(graph::Stage::Point)},
      turn_(graph_.input(graph::Stage::Point)) {
  program.own_words = OWN_INPUTS;
  program.result_words = RESULT_WORDS;
  for (const Value variable : variables_) add_location(variable, variable.node().is_real);
  if (program.request.wants_gradient && !recurrence.is_conformal) {
    directions_ = axes_;
  } else if (program.request.wants_gradient || has_estimate) {
    // The direction slants, since a formula may ignore either axis.
    directions_ = {recurrence.is_conformal ? axes_[0] : axes_[0] * 0.8 + axes_[1] * 0.6};
  }
  changes_.resize(directions_.size());
  for (Values& changes : changes_) {
    for (const Value variable : variables_)
      changes.push_back(add(variable.node().is_real && !recurrence.is_conformal));
  }
  add_reports();
}

void SampleState::add_location(Value leaf, bool is_real) {
  const Location location{Bank::State, program_.state_words, is_real, has_exponents_};
  program_.state_words += location.words();
  bind(leaf, location);
}

Value SampleState::add(bool is_real) {
  const Value leaf = graph_.input(graph::Stage::State, is_real);
  add_location(leaf, is_real);
  return leaf;
}

void SampleState::add_reports() {
  const graph::Recurrence::Ending& ending = recurrence_.ending;
  const Request& request = program_.request;
  const std::vector<int> for_gradient =
      request.wants_gradient ? graph_.reach({ending.overshoot}) : std::vector<int>();
  const std::vector<int> for_value = graph_.reach({ending.excess, ending.is_interior});
  // A guarded sample's variables hold deltas, and not what is reported.
  const bool holds_values = recurrence_.is_lines || point_.id == recurrence_.point;
  const graph::Recurrence::Phase& phase = recurrence_.phases.front();
  for (std::size_t index = 0; index < recurrence_.reports.size(); ++index) {
    Report report{index, graph_.at(recurrence_.reports[index].latest)};
    const Value earlier = graph_.at(recurrence_.reports[index].earlier);
    const bool has_changes = std::ranges::binary_search(for_gradient, report.latest.id);
    if (std::ranges::binary_search(for_value, earlier.id) ||
        std::ranges::binary_search(for_gradient, earlier.id))
      report.earlier = earlier;
    if (!has_changes && !report.earlier && !std::ranges::binary_search(for_value, report.latest.id) &&
        !(index == 0 && request.wants_points))
      continue;
    const std::size_t variable = std::ranges::find(phase.next, phase.reported[index]) - phase.next.begin();
    report.is_variable = holds_values && variable < variables_.size();
    report.is_variable ? bind(report.latest, location_of(variables_[variable]))
                       : add_location(report.latest, report.latest.node().is_real);
    if (report.earlier) add_location(earlier, earlier.node().is_real);
    for (std::size_t axis = 0; has_changes && axis < axes_.size(); ++axis)
      report.changes.push_back(report.is_variable ? changes_along(axis)[variable]
                                                  : add(earlier.node().is_real));
    reports_.push_back(report);
  }
}

std::optional<Value> SampleState::latest(std::size_t report) const {
  const auto found = std::ranges::find(reports_, report, &Report::index);
  return found == reports_.end() || found->is_variable ? std::nullopt : std::optional(found->latest);
}

SampleState::Values SampleState::changes_along(std::size_t axis) const {
  if (axis < changes_.size()) return changes_[axis];
  Values turned;
  for (const Value change : changes_.front()) turned.push_back(change * turn_);
  return turned;
}

std::unique_ptr<Assembler> SampleState::assembler(bool is_wide, Assembler::LeafSource leaf_for) {
  const bool is_perturbed = point_.id != recurrence_.point;
  const auto source = [this, is_perturbed, other = std::move(leaf_for)](Assembler& out, Value leaf) {
    if (leaf.id == recurrence_.steps) return out.arithmetic().small(out.word(Bank::Own, OWN_STEPS));
    if (leaf.id == recurrence_.next_phase) return out.arithmetic().small(out.word(Bank::Own, OWN_NEXT_PHASE));
    if (leaf.id == recurrence_.rounding)
      return out.arithmetic().small(
          builder_.constant(builder_.type() == routine::NumberType::Float ? 0x1p-24 : 0x1p-53));
    const auto axis = [&](int first, routine::Real exponent) {
      return out.arithmetic().scaled(out.word(Bank::View, first), out.word(Bank::View, first + 1), exponent);
    };
    // The axes' exponent is left out, since a fast step could not hold their squares.
    if (leaf == turn_)
      return passes::Arithmetic(builder_, {.is_wide = out.is_wide()})
          .quotient(axis(VIEW_DOWN, builder_.constant(0)), axis(VIEW_RIGHT, builder_.constant(0)));
    if (leaf != axes_[0] && leaf != axes_[1]) return other(out, leaf);
    return axis(leaf == axes_[0] ? VIEW_RIGHT : VIEW_DOWN,
                is_perturbed ? out.word(Bank::View, VIEW_EXPONENT) : builder_.constant(0));
  };
  return std::make_unique<Assembler>(builder_, passes::Arithmetic::Options{is_wide, is_perturbed}, locations_,
                                     source);
}

SampleState::Values SampleState::changes_of(const Values& nodes, const Values& of_variables,
                                            Value of_point) const {
  const auto along = [&](const Values& seeds, Value point_seed) {
    passes::Tangent tangent;
    for (std::size_t index = 0; index < seeds.size(); ++index) tangent.set(variables_[index], seeds[index]);
    tangent.set(point_, point_seed);
    Values changes;
    for (const Value node : nodes) changes.push_back(tangent(node));
    return changes;
  };
  // One complex derivative serves every change that a sample keeps.
  const bool has_slope = recurrence_.is_conformal && of_variables.size() == 1;
  if (!has_slope) return along(of_variables, of_point);
  const Value one = point_.with(1);
  return {along({one}, one.absent())[0] * of_variables[0] + along({}, one)[0] * of_point};
}

void SampleState::put_start(Assembler& out, const Values& first) const {
  for (std::size_t index = 0; index < first.size(); ++index)
    out.put(location_of(variables_[index]), first[index]);
  for (std::size_t direction = 0; direction < changes_.size(); ++direction) {
    const Values changes = changes_of(first, {}, directions_[direction]);
    for (std::size_t index = 0; index < first.size(); ++index)
      out.put(location_of(changes_[direction][index]), changes[index]);
  }
  const Value zero = point_.absent();
  for (const Report& report : reports_) {
    if (report.earlier) out.put(location_of(*report.earlier), zero);
    if (report.is_variable) continue;
    out.put(location_of(report.latest), zero);
    for (const Value change : report.changes) out.put(location_of(change), zero);
  }
}

void SampleState::put_step(Assembler& out, const Values& next, const Values& changing,
                           const Values& reported) const {
  for (std::size_t index = 0; index < next.size(); ++index)
    out.put(location_of(variables_[index]), next[index]);
  for (std::size_t direction = 0; direction < changes_.size(); ++direction) {
    const Values changes = changes_of(changing, changes_[direction], directions_[direction]);
    for (std::size_t index = 0; index < next.size(); ++index)
      out.put(location_of(changes_[direction][index]), changes[index]);
  }
  put_reports(out, reported);
}

void SampleState::put_reports(Assembler& out, const Values& reported) const {
  for (const Report& report : reports_) {
    if (report.earlier) out.put(location_of(*report.earlier), report.latest);
    if (report.is_variable) continue;
    out.put(location_of(report.latest), reported[report.index]);
    for (std::size_t axis = 0; axis < report.changes.size(); ++axis) {
      passes::Tangent tangent;
      const Values changes = changes_along(axis);
      for (std::size_t index = 0; index < changes.size(); ++index)
        tangent.set(variables_[index], changes[index]);
      tangent.set(point_, axes_[axis]);
      out.put(location_of(report.changes[axis]), tangent(reported[report.index]));
    }
  }
}

// Copies the state from wide words to narrow ones, or back.
void SampleState::put_unchanged(Assembler& out) const {
  std::map<int, Location> by_word;
  for (const auto& [leaf, location] : locations_) {
    if (location.bank == Bank::State) by_word[location.first] = location;
  }
  for (const auto& [word, location] : by_word) {
    passes::Complex value = out.load(location, true);
    if (!out.is_wide())
      value = out.arithmetic().scaled(value.re, value.im,
                                      out.word(location.bank, location.first + location.words() - 1));
    out.put(location, value);
  }
}

void SampleState::finish(bool ends_wide, double repeat_share) {
  add_end(ends_wide);
  add_watch(repeat_share);
}

void SampleState::add_end(bool is_wide) {
  // The gradient of a tally's distance is kept within 2^this, either way.
  constexpr double kGradientReach = 60;
  const Request& request = program_.request;
  const graph::Recurrence::Ending& ending = recurrence_.ending;
  const std::unique_ptr<Assembler> source = assembler(is_wide);
  // A sample may end after a fast step, which leaves its words as they come.
  const std::map<int, Location> no_locations;
  // An orbit that grows by powers passes its test by so much that a device's own logarithms will do.
  const bool is_rough =
      !request.has_groups &&
      (recurrence_.is_lines || (recurrence_.power_map && request.type == routine::NumberType::Float));
  Assembler out(builder_, {.is_wide = is_wide, .has_rough_logarithms = is_rough}, no_locations,
                [&](Assembler& self, Value leaf) {
                  return locations_.contains(leaf.id) ? self.load(location_of(leaf), true)
                                                      : source->lowering()(leaf);
                });
  out.put_result(RESULT_EXCESS, graph_.at(ending.excess));
  out.put_flag(FLAG_IS_INTERIOR, graph_.at(ending.is_interior));
  if (request.wants_points) {
    out.put_point(graph_.at(recurrence_.reports.front().latest));
    out.put_result(RESULT_SHARE, graph_.at(ending.share));
  }
  if (request.wants_gradient) {
    Value gradient = point_.absent();
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      passes::Tangent tangent;
      for (const Report& report : reports_) {
        if (!report.changes.empty()) tangent.set(report.latest, report.changes[axis]);
      }
      const Value part = real(tangent(graph_.at(ending.overshoot)));
      gradient = gradient + (axis == 0 ? part : flip(part));
    }
    out.put({Bank::Result, RESULT_GRADIENT, false, false},
            out.arithmetic().narrowed(out.lowering()(gradient), kGradientReach));
  }
  routine::Real is_sound = builder_.constant(1);
  for (const Report& report : reports_) {
    const passes::Complex value = out.load(location_of(report.latest), true);
    is_sound = both(is_sound, is_finite(recurrence_.is_lines ? value.re * value.re + value.im * value.im
                                                             : abs(value.re) + abs(value.im)));
  }
  out.put_flag(FLAG_IS_DOUBTFUL, is_wide || !program_.can_doubt ? builder_.constant(0) : !is_sound);
  program_.end = out.finish();
}

// Words are compared as they are, so a watch serves wide and fast steps alike.
void SampleState::add_watch(double repeat_share) {
  routine::Assignments remembered;
  routine::Real drift = builder_.constant(0);
  routine::Real size = drift;
  for (const Value variable : std::span(variables_).first(recurrence_.deciding_variables)) {
    const Location location = location_of(variable);
    for (int index = 0; index < location.words(); ++index) {
      const routine::Port seen{Bank::Own, program_.own_words++};
      const routine::Real now = builder_.input({Bank::State, location.first + index});
      remembered.emplace_back(seen, now);
      drift = drift + abs(now - builder_.input(seen));
      if (!location.has_exponent || index + 1 < location.words()) size = size + abs(now);
    }
  }
  program_.remember = builder_.routine(remembered);
  const routine::Real tolerance = size * repeat_share + builder_.input({Bank::View, VIEW_CYCLE_TOLERANCE});
  program_.watch = builder_.routine({{{Bank::Flag, FLAG_REPEATS}, at_most(drift, tolerance)},
                                     {{Bank::Flag, FLAG_IN_RANGE}, is_finite(size)}});
}

}  // namespace mandelscope::program
