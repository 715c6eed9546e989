// The plain loop of any formula. Each step runs over a few hundred orbits. Those that have ended give their
// lanes to the last ones, and new ones join between rounds. Where the program has a routine for a whole
// round, the few orbits that end within it are set aside, and take it again in single steps.
#include "devices/cpu/formula_lanes.hpp"

namespace mandelscope::devices {
namespace {

using routine::kLanes;

template <typename T>
class FormulaLoop final : public Patch {
 public:
  FormulaLoop(const PatchContext& context, std::vector<SamplePlace> places)
      : context_(context),
        runner_(context),
        machines_(runner_.machines()),
        phases_(machines_.steps.size()),
        round_steps_(context.task.program->round_steps),
        // A step and its flags cost about as much as so many more operations.
        round_work_(static_cast<std::size_t>(context.task.program->cost() + 8) * round_steps_),
        places_(std::move(places)),
        arriving_(context),
        blocks_(kBlocks, arriving_),
        ending_(context),
        next_state_(arriving_.state),
        is_dear_(context.task.program->cost() > kCheapStep) {}

  bool run(Deadline deadline) override {
    const routine::FlushedDenormals flushed;
    do {
      for (std::size_t work = 0; work < kWorkPerClockRead; work += (live_ + kLanes) * round_work_) {
        admit();
        if (live_ == 0) break;
        round();
      }
    } while (!is_done() && !has_passed(deadline));
    finish_endings();
    runner_.give_values();
    return is_done();
  }

 private:
  using Lanes = FormulaLanes<T>;

  // Enough orbits that no step waits for the one before.
  static constexpr std::size_t kBlocks = 4;
  static constexpr std::size_t kWorkPerClockRead = 1 << 22;

  static constexpr std::uint64_t kRoundsPerWatch = 5;
  // Up to this cost, ended orbits idle to the end of the round, since moving others costs more than their
  // steps.
  static constexpr double kCheapStep = 32;

  struct Orbit {
    std::uint64_t started = 0;        // by the patch's clock, which may wrap
    std::uint64_t next_snapshot = 0;  // 0 until there is one
  };

  bool is_done() const { return live_ == 0 && next_place_ == places_.size(); }
  std::size_t used_blocks() const { return divide_rounding_up(live_, kLanes); }

  // All orbits are in the same phase, so one that is not waits until the others are done.
  void admit() {
    if (live_ == 0 && next_place_ < places_.size()) {
      clock_ = runner_.count_of(places_[next_place_]) % phases_;
      next_stop_ = UINT64_MAX;
    }
    while (kBlocks * kLanes - live_ >= kLanes && next_place_ < places_.size()) {
      std::span waiting = std::span(places_).subspan(next_place_);
      const auto is_in_phase = [&](const SamplePlace& place) {
        return phases_ == 1 || runner_.count_of(place) % phases_ == clock_ % phases_;
      };
      waiting = waiting.first(std::min(waiting.size(), kLanes));
      waiting = {waiting.begin(), std::partition(waiting.begin(), waiting.end(), is_in_phase)};
      if (waiting.empty()) return;
      next_place_ += waiting.size();
      // Every block but the last is full, so a whole row of orbits gets a block of its own before that one.
      const bool fills_block = waiting.size() == kLanes;
      const std::size_t first = fills_block ? live_ / kLanes * kLanes : live_;
      runner_.start(arriving_, waiting);
      if (fills_block) {
        if (first < live_) {
          std::swap(blocks_[first / kLanes], blocks_[first / kLanes + 1]);
          std::copy(&orbits_[first], &orbits_[live_], &orbits_[first + kLanes]);
          for (auto& [lane, point] : untallied_) lane += lane >= first ? kLanes : 0;
        }
        std::swap(blocks_[first / kLanes], arriving_);
      }
      live_ += waiting.size();
      for (std::size_t lane = 0; lane < waiting.size(); ++lane) {
        Lanes& block = blocks_[(first + lane) / kLanes];
        if (!fills_block) block.copy(block.size++, arriving_, lane);
        const std::uint64_t count = runner_.count_of(waiting[lane]);
        orbits_[first + lane] = {clock_ - count};
        next_stop_ = std::min(next_stop_, clock_ + (context_.task.limit - count));
        if (count == 0 && context_.channels != nullptr && !context_.task.recurrence->starts_on_orbit())
          untallied_.emplace_back(first + lane, waiting[lane].point);
      }
    }
  }

  void round() {
    const bool is_whole = !context_.task.program->round.outputs.empty() && clock_ % phases_ == 0 &&
                          next_stop_ - clock_ >= round_steps_;
    is_whole ? round_at_once() : round_in_steps();
    if (++rounds_ % kRoundsPerWatch == 0) watch();
  }

  void round_at_once() {
    for (std::size_t index = used_blocks(); index-- > 0;) {
      Lanes& block = blocks_[index];
      runner_.run(machines_.round, block, next_state_.data());
      const LaneMask ending = first_lanes(block.size) & ~runner_.flag(FLAG_GOES_ON);
      for_each_lane(ending, [&](std::size_t lane) {
        if (ending_.size == kLanes) finish_endings();
        steps_before_ending_[ending_.size] = clock_ - orbits_[index * kLanes + lane].started;
        ending_.copy(ending_.size++, block, lane);
      });
      block.state.swap(next_state_);
      for_each_lane(ending, [&](std::size_t lane) { vacate(index, lane); });
    }
    untallied_.clear();
    clock_ += round_steps_;
    if (clock_ == next_stop_) stop_at_limit();
  }

  void finish_endings() {
    LaneMask going = first_lanes(ending_.size);
    for (std::size_t step = 0; step < round_steps_ && going != 0; ++step) {
      runner_.run(machines_.steps[step % phases_], ending_);
      const LaneMask doubtful = going & ~runner_.flag(FLAG_IN_RANGE);
      const LaneMask ended = going & ~runner_.flag(FLAG_GOES_ON) & ~doubtful;
      for_each_lane(doubtful, [&](std::size_t lane) { runner_.doubt(ending_.sample[lane]); });
      for_each_lane(ended, [&](std::size_t lane) {
        runner_.end(ending_, lane, steps_before_ending_[lane] + step + 1);
      });
      going &= ~(doubtful | ended);
    }
    // These lanes have overflowed, and passed their test all the same.
    for_each_lane(going, [&](std::size_t lane) { runner_.doubt(ending_.sample[lane]); });
    ending_.size = 0;
  }

  void round_in_steps() {
    std::array<LaneMask, kBlocks> idle{};
    for (std::size_t step = 0; step < round_steps_; ++step) {
      const std::size_t phase = phases_ == 1 ? 0 : clock_ % phases_;
      ++clock_;
      for (std::size_t index = 0; index < used_blocks(); ++index)
        idle[index] |= advance(index, phase, idle[index]);
      untallied_.clear();
      if (is_dear_ || clock_ == next_stop_ || step + 1 == round_steps_) {
        for (std::size_t index = kBlocks; index-- > 0;)
          for_each_lane(std::exchange(idle[index], 0), [&](std::size_t lane) { vacate(index, lane); });
      }
      if (clock_ == next_stop_) stop_at_limit();
    }
  }

  // Takes one step in a block, and gives the lanes whose orbits that has finished.
  LaneMask advance(std::size_t index, std::size_t phase, LaneMask idle) {
    Lanes& block = blocks_[index];
    const LaneMask going = first_lanes(block.size) & ~idle;
    if (going == 0) return 0;
    runner_.run(machines_.steps[phase], block);
    const LaneMask doubtful = going & ~runner_.flag(FLAG_IN_RANGE);
    const LaneMask ended = going & ~runner_.flag(FLAG_GOES_ON) & ~doubtful;
    if (context_.channels != nullptr) runner_.note_step(block, phase);
    // A first point is no part of the orbit.
    for (const auto& [lane, point] : untallied_) {
      if (lane / kLanes == index) context_.channels->start(block.tallies.of(lane % kLanes), 0, point, false);
    }
    for_each_lane(doubtful, [&](std::size_t lane) { runner_.doubt(block.sample[lane]); });
    for_each_lane(ended, [&](std::size_t lane) {
      runner_.end(block, lane, clock_ - orbits_[index * kLanes + lane].started);
    });
    return doubtful | ended;
  }

  void vacate(std::size_t index, std::size_t lane) {
    Lanes& last = blocks_[--live_ / kLanes];
    --last.size;
    if (index * kLanes + lane == live_) return;
    blocks_[index].copy(lane, last, last.size);
    orbits_[index * kLanes + lane] = orbits_[live_];
  }

  void stop_at_limit() {
    next_stop_ = UINT64_MAX;
    for (std::size_t lane = live_; lane-- > 0;) {
      const std::uint64_t left = context_.task.limit - (clock_ - orbits_[lane].started);
      if (left > 0) {
        next_stop_ = std::min(next_stop_, clock_ + left);
        continue;
      }
      runner_.stop(blocks_[lane / kLanes], lane % kLanes);
      vacate(lane / kLanes, lane % kLanes);
    }
  }

  void watch() {
    for (std::size_t index = used_blocks(); index-- > 0;) {
      Lanes& block = blocks_[index];
      runner_.run(machines_.watch, block);
      const LaneMask doubtful = context_.task.program->can_doubt ? ~runner_.flag(FLAG_IN_RANGE) : 0;
      for_each_lane((runner_.flag(FLAG_REPEATS) | doubtful) & first_lanes(block.size), [&](std::size_t lane) {
        if ((doubtful >> lane & 1) != 0) {
          runner_.doubt(block.sample[lane]);
        } else if (orbits_[index * kLanes + lane].next_snapshot == 0 || !runner_.end_periodic(block, lane)) {
          return;
        }
        vacate(index, lane);
      });
    }
    if (!context_.task.shortcuts) return;
    const program::Program& program = *context_.task.program;
    for (std::size_t lane = 0; lane < live_; ++lane) {
      const std::uint64_t steps = clock_ - orbits_[lane].started;
      if (steps < orbits_[lane].next_snapshot) continue;
      orbits_[lane].next_snapshot = steps + steps / 2;
      // Each orbit has its own times, so the routine that remembers is followed lane by lane.
      Lanes& block = blocks_[lane / kLanes];
      for (const routine::Output& output : program.remember.outputs)
        block.own[output.port.index][lane % kLanes] =
            block.state[program.remember.code[output.instruction].port().index][lane % kLanes];
    }
  }

  const PatchContext& context_;
  FormulaRunner<T> runner_;
  const FormulaMachines<T>& machines_;
  std::size_t phases_;
  std::size_t round_steps_;
  std::size_t round_work_;
  std::vector<SamplePlace> places_;
  std::size_t next_place_ = 0;
  Lanes arriving_;
  std::vector<Lanes> blocks_;
  Lanes ending_;  // as they were before the round in which they end
  std::array<std::uint64_t, kLanes> steps_before_ending_{};
  std::vector<routine::Row<T>> next_state_;
  bool is_dear_;
  std::array<Orbit, kBlocks * kLanes> orbits_;
  std::size_t live_ = 0;
  // The lanes that take their first step, and their points.
  std::vector<std::pair<std::size_t, glm::dvec2>> untallied_;
  std::uint64_t clock_ = 0;
  std::uint64_t next_stop_ = 0;  // no orbit reaches the limit earlier
  std::uint64_t rounds_ = 0;
};

}  // namespace

std::unique_ptr<Patch> make_formula_loop(const PatchContext& context, std::vector<SamplePlace> places) {
  if (context.task.method == render::Method::PlainFloat)
    return std::make_unique<FormulaLoop<float>>(context, std::move(places));
  return std::make_unique<FormulaLoop<double>>(context, std::move(places));
}

}  // namespace mandelscope::devices
