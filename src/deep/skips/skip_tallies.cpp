#include "deep/skips/skip_tallies.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "colour/channels/scalar_tally.hpp"

namespace mandelscope::deep {
namespace {

constexpr std::uint64_t kPointsPerReport = 1 << 16;

// Takes an orbit's points in order. Skips are nested, so a point joins only the tally of the innermost, and a
// finished tally joins that of the next.
class SkipTallier {
 public:
  SkipTallier(const colour::TallyPlan& plan, std::size_t skips, const Progress& progress)
      : plan_(plan),
        point_plan_(without(plan, TALLY_CYCLE)),
        cycle_plan_(without(plan, ~TALLY_CYCLE)),
        progress_(progress),
        fresh_(colour::ScalarTally(plan).fresh_tally(plan.rules, plan.rules.constant_re,
                                                     plan.rules.constant_im, 0)),
        watch_(fresh_),
        since_zero_(fresh_),
        result_{plan.skip_words, std::vector<float>(skips * plan.skip_words)} {}

  bool wants_derivatives() const { return (plan_.bits & CHANNEL_MULTIPLIER) != 0; }

  // Opens the tally of a skip that begins with the next point. Among such skips, the longest must come first.
  void open(std::size_t skip, std::uint32_t steps) {
    if (steps > 0) open_.push_back({skip, steps, points_ + steps, fresh_});
  }

  // Adds a point, with the derivative of the step from it.
  void add(const WideComplex& point, int line, const WideComplex& derivative) {
    if (++moves_ % kPointsPerReport == 0) progress_.count("tallying the orbit", points_, "steps");
    ++points_;
    const colour::ScalarTally::Wide z = colour::ScalarTally::narrowed(point);
    if (cycle_plan_.bits != 0) {
      colour::ScalarTally text(cycle_plan_);
      watch_ =
          text.grown(text.noted(plan_.rules, watch_, z, line), colour::ScalarTally::narrowed(derivative));
    }
    join([&](const colour::ScalarTally::Tally& tally) {
      return colour::ScalarTally(point_plan_).noted(plan_.rules, tally, z, line);
    });
  }

  // Keeps the tallies of the first laps of these lengths, which the next points make up.
  void expect_laps(const std::vector<std::uint32_t>& lengths) {
    for (const std::uint32_t length : lengths) first_laps_.emplace(length - 1, fresh_);
    first_point_ = points_;
    unfinished_lap_ = first_laps_.begin();
  }

  // Adds the steps of a lap's skip. They are so near to those of the first lap that its tally serves.
  void add_lap(const Skip& skip) {
    const auto steps = static_cast<int>(skip.steps());
    const colour::ScalarTally::Tally& lap = first_laps_.at(skip.steps());
    points_ += skip.steps();
    if (cycle_plan_.bits != 0) {
      colour::ScalarTally text(cycle_plan_);
      watch_ = text.grown(watch_, colour::ScalarTally::narrowed({skip.a.x, skip.a.y, skip.a_exponent}));
      watch_ = text.skipped_over(plan_.rules, watch_, lap, steps);
    }
    join([&](const colour::ScalarTally::Tally& tally) {
      return colour::ScalarTally(point_plan_).skipped_over(plan_.rules, tally, lap, steps);
    });
  }

  void end_orbit() { watch_ = fresh_; }
  SkipTallies take() { return std::move(result_); }

 private:
  struct Open {
    std::size_t skip;
    std::uint32_t steps;
    std::uint64_t end;
    colour::ScalarTally::Tally tally;
  };

  static colour::TallyPlan without(colour::TallyPlan plan, std::uint32_t bits) {
    plan.bits &= ~bits;
    return plan;
  }

  // Gives the latest move to the tallies that it belongs to.
  void join(const auto& with_move) {
    if (unfinished_lap_ != first_laps_.end()) {
      since_zero_ = with_move(since_zero_);
      if (points_ - first_point_ == unfinished_lap_->first) (unfinished_lap_++)->second = since_zero_;
    }
    if (open_.empty()) return;
    open_.back().tally = with_move(open_.back().tally);
    while (!open_.empty() && open_.back().end == points_) close();
  }

  void close() {
    Open& skip = open_.back();
    // Cycles are watched for along the whole orbit, and a skip tells only of a return within it.
    if (watch_.cycle.age < static_cast<std::int64_t>(skip.steps)) skip.tally.cycle = watch_.cycle;
    colour::ScalarTally(plan_).store(skip.tally, {&result_.values[skip.skip * result_.words]}, result_.words);
    if (open_.size() > 1) {
      colour::ScalarTally::Tally& outer = open_.end()[-2].tally;
      outer = colour::ScalarTally(point_plan_)
                  .skipped_over(plan_.rules, outer, skip.tally, static_cast<int>(skip.steps));
    }
    open_.pop_back();
  }

  const colour::TallyPlan& plan_;
  colour::TallyPlan point_plan_;
  colour::TallyPlan cycle_plan_;
  const Progress& progress_;
  colour::ScalarTally::Tally fresh_;
  colour::ScalarTally::Tally watch_;
  colour::ScalarTally::Tally since_zero_;
  SkipTallies result_;
  std::vector<Open> open_;
  std::uint64_t points_ = 0;
  std::uint64_t moves_ = 0;
  using FirstLaps = std::map<std::uint32_t, colour::ScalarTally::Tally>;  // by the steps of their skips
  FirstLaps first_laps_;
  FirstLaps::iterator unfinished_lap_ = first_laps_.end();
  std::uint64_t first_point_ = 0;
};

void follow_quadratic(const Reference& reference, SkipTallier& tallier) {
  const OrbitTable& table = reference.table;
  OrbitCursor cursor(table);
  for (std::uint32_t position = 0; position != reference.end; position = table.after(position)) {
    const OrbitPoint point = cursor.at(position);
    const WideComplex z(point.re, point.im, point.exponent);
    tallier.add(z, 0, z.times_power_of_two(1));
    if (position == 0 || reference.is_last(position)) tallier.end_orbit();
    if (position == 0) tallier.expect_laps(table.lap_lengths);
    if (!HAS_SKIPS(point.link)) continue;
    for (std::size_t skip = FIRST_SKIP_OF(point.link);; ++skip) {
      tallier.open(skip, table.skips[skip].steps());
      if ((table.skips[skip].steps_and_mark & SHORTEST_SKIP) != 0) break;
    }
    if (STARTS_LAP(point.link)) tallier.add_lap(table.shortest_skip(point));
  }
}

void follow_formula(const FormulaTable& table, const program::ExactProgram& program, SkipTallier& tallier) {
  const std::size_t phases = program.steps.size();
  // A guarded row has z as its first report, and a line's as its variable.
  const std::size_t z_word =
      program.perturbation->is_guarded() ? program.perturbation->variables() * ELEMENT_WORDS : 0;
  Lineariser lineariser(program, false);
  for (std::size_t orbit = 0; orbit < table.orbits.size(); ++orbit) {
    const auto [first, last] = table.orbits[orbit];
    tallier.end_orbit();
    // Zero, where an orbit begins, would stay nearer than any cycle.
    for (std::uint32_t position = first + 1; position < last; ++position) {
      if (LEAF_STARTS_AT(position)) {
        const std::uint32_t leaf = position / LEAF_STEPS;
        for (std::uint32_t span = 1U << std::countr_zero(leaf | 1U << 30); span > 0; span /= 2) {
          const std::size_t node = NODE_INDEX(std::size_t{leaf}, span);
          if (node < table.skip_count())
            tallier.open(node, static_cast<std::uint32_t>(table.skip(node)[SKIP_STEPS]));
        }
      }
      const std::size_t phase = (orbit + position - first) % phases;
      const WideMatrix by_z = tallier.wants_derivatives()
                                  ? block_of(lineariser.step_from(table, position, phase), {}, 0)
                                  : WideMatrix();
      tallier.add(stored_value(table.row(position) + z_word), static_cast<int>(phase),
                  {by_z.values[0].x, by_z.values[0].y, by_z.exponent});
    }
  }
}

}  // namespace

SkipTallies tally_skips(const Reference& reference, const scene::Channels& channels,
                        const Progress& progress) {
  const colour::TallyPlan plan(
      channels, false, false, {reference.table.constant_re, reference.table.constant_im}, glm::dmat2(1.0), 0);
  SkipTallier tallier(plan, reference.table.skips.size() + reference.formula_table.skip_count(), progress);
  if (reference.built_for.program) {
    follow_formula(reference.formula_table, *reference.built_for.program, tallier);
  } else {
    follow_quadratic(reference, tallier);
  }
  return tallier.take();
}

}  // namespace mandelscope::deep
