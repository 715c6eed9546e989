// Perturbation of any formula. Neighbouring samples walk in groups that share a position on the reference, so
// no step has to gather from its table, and one search finds a skip for all. When a sample must rebase or
// leave the reference, all that can afford to go along, and the group splits if some cannot.
#include "deep/reference/reference.hpp"
#include "devices/cpu/formula_lanes.hpp"

namespace mandelscope::devices {
namespace {

template <typename T>
class FormulaWalker final : public Patch {
 public:
  FormulaWalker(const PatchContext& context, std::vector<SamplePlace> places)
      : context_(context),
        task_(context.task),
        program_(*task_.program),
        table_(task_.reference->formula_table),
        runner_(context),
        machines_(runner_.machines()),
        is_guarded_(!task_.recurrence->is_lines),
        places_(std::move(places)),
        next_state_(program_.state_words) {
    runner_.words_of(routine::Bank::Fixed) = table_.fixed.data();
  }

  bool run(Deadline deadline) override {
    // About a tenth of a millisecond's worth.
    const int moves_per_clock_read = 1 + static_cast<int>(30'000 / program_.cost());
    const routine::FlushedDenormals flushed;
    do {
      if (waiting_.empty() && !gather()) break;
      GroupPointer group = std::move(waiting_.back());
      waiting_.pop_back();
      for (int moves = 0; moves < moves_per_clock_read && group->size > 0; ++moves) move(*group);
      (group->size > 0 ? waiting_ : spare_).push_back(std::move(group));
    } while (!has_passed(deadline));
    runner_.give_values();
    return waiting_.empty() && next_place_ == places_.size();
  }

 private:
  // The position of a group that has left the reference.
  static constexpr std::uint32_t kNowhere = UINT32_MAX;
  // A number with many divisors, since a cycle is seen when its period divides the steps since the snapshot.
  static constexpr std::uint64_t kStepsPerWatch = 60;

  struct Way {
    std::uint64_t count = 0;
    std::uint32_t position = 0;
    std::uint32_t last = 0;  // of the orbit that it follows
    std::size_t phase = 0;
    bool is_fast = false;  // whether its state has no exponents
    bool may_go_fast = false;
    bool may_skip = true;
    bool is_eventful = false;          // whether the next stride is known to fail
    std::optional<double> log2_point;  // of the lane furthest from the reference's

    std::optional<std::pair<std::uint32_t, bool>>
        snapshot;  // the position and the form of the remembered state
    std::uint64_t next_snapshot = 0;
  };

  struct Group : FormulaLanes<T> {
    using FormulaLanes<T>::FormulaLanes;
    Way way;
  };
  using GroupPointer = std::unique_ptr<Group>;

  Group& add_group(const Way& way) {
    if (spare_.empty()) spare_.push_back(std::make_unique<Group>(context_));
    waiting_.push_back(std::move(spare_.back()));
    spare_.pop_back();
    waiting_.back()->way = way;
    return *waiting_.back();
  }

  // Starts those of the next block's samples that go on from the same place as its first. False if none is
  // left.
  bool gather() {
    if (next_place_ == places_.size()) return false;
    const auto origin_of = [&](const SamplePlace& place) {
      return std::pair(runner_.count_of(place), runner_.position_of(place, task_.reference->start));
    };
    std::span cohort = std::span(places_).subspan(next_place_);
    const auto [count, position] = origin_of(cohort.front());
    cohort = {cohort.begin(), std::ranges::find_if(cohort, [&](const SamplePlace& place) {
                return place.block != cohort.front().block;
              })};
    cohort = {cohort.begin(),
              std::stable_partition(cohort.begin(), cohort.end(),
                                    [&, first = origin_of(cohort.front())](const SamplePlace& place) {
                                      return origin_of(place) == first;
                                    })};
    next_place_ += cohort.size();
    Group& group = add_group({count, position,
                              position == kNowhere ? kNowhere : table_.orbits[table_.orbit_at(position)].last,
                              count % machines_.steps.size()});
    runner_.start(group, cohort);
    if (count == 0 && !is_guarded_) change_course(group, 0, false);
    return true;
  }

  void move(Group& group) {
    Way& way = group.way;
    if (way.may_skip && way.position != kNowhere && LEAF_STARTS_AT(way.position) && !table_.skips.empty())
      take_skips(group);
    if (way.count == task_.limit) return stop(group);
    const LaneMask live = first_lanes(group.size);
    if (way.may_go_fast) change_form(group, true);
    if (take_strides(group)) return;
    step(group);
    if (way.is_fast && (live & ~runner_.flag(FLAG_IN_RANGE)) != 0) {
      change_form(group, false);
      step(group);
    }
    group.state.swap(next_state_);
    if (way.count > 0 || task_.recurrence->starts_on_orbit()) runner_.note_step(group, way.phase);
    ++way.count;
    if (++way.phase == machines_.steps.size()) way.phase = 0;
    if (way.position != kNowhere) ++way.position;
    way.may_skip = (live & ~runner_.flag(FLAG_IS_SMALL)) == 0;
    way.may_go_fast = (live & ~runner_.flag(FLAG_IN_RANGE)) == 0;

    const LaneMask doubtful =
        is_guarded_ && !context_.has_no_doubts ? live & runner_.flag(FLAG_IS_DOUBTFUL) : 0;
    const LaneMask ended = live & ~runner_.flag(FLAG_GOES_ON) & ~doubtful;
    for_each_lane(doubtful, [&](std::size_t lane) { runner_.doubt(group.sample[lane]); });
    for_each_lane(ended, [&](std::size_t lane) {
      for (int word = 0; word < program_.delta_words; ++word)
        group.state[word][lane] = runner_.result(RESULT_REBASED + word)[lane];
      runner_.end(group, lane, way.count);
    });
    if (change_course(group, doubtful | ended, way.position == way.last && way.position != kNowhere)) return;

    if (way.position == kNowhere && way.count % kStepsPerWatch == 0) watch(group);
  }

  // While nothing happens to any lane. False if something does in the first, which is then left to single
  // steps.
  bool take_strides(Group& group) {
    constexpr int kMostStrides = 16;  // of one move
    Way& way = group.way;
    if (machines_.strides.empty() || !way.is_fast || !LEAF_STARTS_AT(way.position) ||
        std::exchange(way.is_eventful, false))
      return false;
    const LaneMask live = first_lanes(group.size);
    int strides = 0;
    for (; strides < kMostStrides && way.position + LEAF_STEPS < way.last &&
           way.count + LEAF_STEPS <= task_.limit;
         ++strides) {
      if (strides > 0 && way.may_skip) break;
      runner_.words_of(routine::Bank::Here) = table_.row(way.position);
      runner_.words_of(routine::Bank::Ahead) = table_.row(way.position + 1);
      runner_.run(machines_.strides[way.phase], group, next_state_.data());
      if ((live & ~runner_.flag(FLAG_GOES_ON)) != 0) {
        way.is_eventful = strides > 0;
        break;
      }
      group.state.swap(next_state_);
      way.position += LEAF_STEPS;
      way.count += LEAF_STEPS;
      for (way.phase += LEAF_STEPS; way.phase >= machines_.steps.size();) way.phase -= machines_.steps.size();
      way.may_skip = (live & ~runner_.flag(FLAG_IS_SMALL)) == 0;
    }
    return strides > 0;
  }

  void step(Group& group) {
    const Way& way = group.way;
    if (way.position == kNowhere)
      return runner_.run(way.is_fast ? machines_.plain_fast_step : machines_.plain_step, group,
                         next_state_.data());
    runner_.words_of(routine::Bank::Here) = table_.row(way.position);
    runner_.words_of(routine::Bank::Ahead) = table_.row(way.position + 1);
    runner_.run((way.is_fast ? machines_.fast_steps : machines_.steps)[way.phase], group, next_state_.data());
  }

  void change_form(Group& group, bool to_fast) {
    if (std::exchange(group.way.is_fast, to_fast) != to_fast)
      runner_.run(to_fast ? machines_.to_fast : machines_.to_wide, group);
  }

  // The largest result of the last run, as a skip's radii take it.
  double largest(int word, std::size_t lanes) const {
    // Skips are made for floats, and doubles have so many more digits.
    constexpr double kTighterBits = std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
    // Several at a time, so that no comparison waits for the one before.
    constexpr std::size_t kAtOnce = 8;
    const routine::Row<T>& row = runner_.result(word);
    std::array<T, kAtOnce> most;
    most.fill(row[0]);
    for (; lanes % kAtOnce != 0; --lanes) most[0] = std::max(most[0], row[lanes - 1]);
    for (std::size_t first = 0; first < lanes; first += kAtOnce) {
      for (std::size_t each = 0; each < kAtOnce; ++each)
        most[each] = most[each] > row[first + each] ? most[each] : row[first + each];
    }
    return std::ranges::max(most) + (program_.request.has_tight_skips ? kTighterBits : 0);
  }

  // Takes skips for as long as one fits.
  void take_skips(Group& group) {
    Way& way = group.way;
    runner_.run(machines_.measure, group);
    if (!way.log2_point) way.log2_point = largest(RESULT_LOG2_POINT, group.size);
    while (LEAF_STARTS_AT(way.position)) {
      const double* const found =
          table_.find_skip(way.position, largest(RESULT_LOG2_DELTA, group.size), *way.log2_point,
                           static_cast<double>(task_.limit - way.count));
      if (found == nullptr) return;
      skip(group, found);
    }
  }

  void skip(Group& group, const double* found) {
    Way& way = group.way;
    const auto steps = static_cast<std::uint32_t>(found[SKIP_STEPS]);
    // A skip takes the fast form of a line as it is.
    if (is_guarded_) change_form(group, false);
    way.is_fast = false;
    way.position += steps;
    way.count += steps;
    way.phase = way.count % machines_.steps.size();
    runner_.words_of(routine::Bank::Ahead) = table_.row(way.position);
    runner_.words_of(routine::Bank::Skip) = found;
    runner_.run(machines_.skip, group);
    way.may_go_fast = (first_lanes(group.size) & ~runner_.flag(FLAG_IN_RANGE)) == 0;
    if (context_.channels == nullptr || (context_.channels->plan().bits & TALLY_POINTS) == 0) return;
    const WideMatrix by_z = deep::block_of(found, {task_.recurrence->variables.size()}, 0);
    advance_tallies(
        context_.channels->plan(), group.tallies.of(0), group.size,
        FormulaSkip{by_z.values[0], by_z.exponent, steps,
                    context_.channels->tally_of_skip((found - table_.skips.data()) / table_.skip_words)});
  }

  // Drops the finished lanes, and sends the others on as the last routine's flags say. True if any changed
  // course.
  bool change_course(Group& group, LaneMask finished, bool is_at_last) {
    const LaneMask going = first_lanes(group.size) & ~finished;
    const bool may_leave = is_guarded_ && group.way.position != kNowhere;
    const auto if_any = [&](LaneMask among, int must, int may) {
      return (among & runner_.flag(must)) != 0 ? among & (runner_.flag(must) | runner_.flag(may)) : 0;
    };
    const LaneMask rebasing = !is_at_last   ? if_any(going, FLAG_MUST_REBASE, FLAG_MAY_REBASE)
                              : is_guarded_ ? going & runner_.flag(FLAG_NEAR_ANCHOR)
                                            : going;
    const LaneMask leaving = is_at_last  ? going & ~rebasing
                             : may_leave ? if_any(going & ~rebasing, FLAG_MUST_LEAVE, FLAG_MAY_LEAVE)
                                         : 0;
    if ((finished | rebasing | leaving) == 0) return false;

    Group* rebased = nullptr;
    LaneMask gone = finished;
    for (const bool rebases : {true, false}) {
      const LaneMask lanes = rebases ? rebasing : leaving;
      if (lanes == 0) continue;
      Group& moved = lanes == going ? group : add_group(group.way);
      take_deltas(group, lanes, RESULT_REBASED + (rebases ? 0 : program_.delta_words), moved);
      if (&moved != &group) gone |= lanes;
      const deep::FormulaTable::Orbit orbit =
          rebases ? table_.orbits[moved.way.phase] : deep::FormulaTable::Orbit{kNowhere, kNowhere};
      moved.way.position = orbit.first;
      moved.way.last = orbit.last;
      // The flag tells of the deltas before the change.
      moved.way.may_go_fast = false;
      if (rebases) rebased = &moved;
    }
    remove(group, gone);
    if (rebased != nullptr) watch(*rebased);
    return (rebasing | leaving) != 0;
  }

  // Those lanes of `from` go to `to`, which may be the same group, with the deltas that start at that result.
  void take_deltas(Group& from, LaneMask lanes, int first_word, Group& to) {
    if (&from == &to) {
      for (int word = 0; word < program_.delta_words; ++word)
        to.state[word] = runner_.result(first_word + word);
      return;
    }
    to.size = 0;
    for_each_lane(lanes, [&](std::size_t lane) {
      to.copy(to.size, from, lane);
      for (int word = 0; word < program_.delta_words; ++word)
        to.state[word][to.size] = runner_.result(first_word + word)[lane];
      ++to.size;
    });
  }

  static void remove(Group& group, LaneMask lanes) {
    for_each_lane(lanes, [&](std::size_t lane) { group.copy(lane, group, --group.size); });
  }

  // Brent's method. Just after rebasing, and off the reference, the lanes hold their whole state.
  void watch(Group& group) {
    Way& way = group.way;
    if (!task_.shortcuts) return;
    if (way.snapshot == std::pair(way.position, way.is_fast)) {
      runner_.run(machines_.watch, group);
      for_each_lane(runner_.flag(FLAG_REPEATS) & first_lanes(group.size), [&](std::size_t lane) {
        if (runner_.end_periodic(group, lane)) remove(group, LaneMask{1} << lane);
      });
    }
    if (way.count < way.next_snapshot) return;
    runner_.run(machines_.remember, group);
    way.snapshot = {way.position, way.is_fast};
    way.next_snapshot = way.count + way.count / 2;
  }

  void stop(Group& group) {
    change_form(group, false);
    for (; group.size > 0; --group.size) runner_.stop(group, group.size - 1, group.way.position);
  }

  const PatchContext& context_;
  const render::Task& task_;
  const program::Program& program_;
  const deep::FormulaTable& table_;
  FormulaRunner<T> runner_;
  const FormulaMachines<T>& machines_;
  bool is_guarded_;
  std::vector<SamplePlace> places_;
  std::size_t next_place_ = 0;
  std::vector<routine::Row<T>> next_state_;  // a step is written here, since a fast one may not count
  std::vector<GroupPointer> waiting_;
  std::vector<GroupPointer> spare_;
};

}  // namespace

std::unique_ptr<Patch> make_formula_walker(const PatchContext& context, std::vector<SamplePlace> places) {
  if (context.task.method == render::Method::PerturbedFloat)
    return std::make_unique<FormulaWalker<float>>(context, std::move(places));
  return std::make_unique<FormulaWalker<double>>(context, std::move(places));
}

}  // namespace mandelscope::devices
