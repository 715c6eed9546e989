#pragma once

#include "devices/cpu/formula_machines.hpp"
#include "devices/cpu/patch.hpp"
#include "devices/cpu/tally_loops.hpp"

namespace mandelscope::devices {

// A bit for each lane.
using LaneMask = std::uint64_t;

inline LaneMask first_lanes(std::size_t count) {
  return count == 0 ? 0 : ~LaneMask{0} >> (routine::kLanes - count);
}

// Calls `take` with each lane of the mask, the last first, so that it may fill a lane from a later one.
template <typename Take>
void for_each_lane(LaneMask mask, const Take& take) {
  for (; mask != 0; mask ^= std::bit_floor(mask)) take(static_cast<std::size_t>(std::bit_width(mask) - 1));
}

// Up to a row's worth of samples, with the words that a formula's routines keep of them. The first `size`
// lanes count.
template <typename T>
struct FormulaLanes {
  explicit FormulaLanes(const PatchContext& context)
      : state(context.task.program->state_words),
        own(context.task.program->own_words),
        tallies(context.make_tallies(routine::kLanes)) {}

  // All but the inputs of the start and the end.
  void copy(std::size_t to, const FormulaLanes& source, std::size_t from) {
    for (std::size_t word = 0; word < state.size(); ++word) state[word][to] = source.state[word][from];
    for (std::size_t word = OWN_INPUTS; word < own.size(); ++word) own[word][to] = source.own[word][from];
    sample[to] = source.sample[from];
    tallies.copy(to, source.tallies, from);
  }

  std::vector<routine::Row<T>> state;
  std::vector<routine::Row<T>> own;
  std::array<std::uint32_t, routine::kLanes> sample{};
  Tallies tallies;
  std::size_t size = 0;
};

// Runs a formula's routines for one patch, and writes the samples that they finish.
template <typename T>
class FormulaRunner {
 public:
  using Lanes = FormulaLanes<T>;
  using Machine = typename FormulaMachines<T>::Machine;

  explicit FormulaRunner(const PatchContext& context);
  FormulaRunner(const FormulaRunner&) = delete;
  FormulaRunner& operator=(const FormulaRunner&) = delete;

  const FormulaMachines<T>& machines() const { return machines_; }
  // The shared words for the next runs.
  const double*& words_of(routine::Bank bank) { return banks_.of(bank); }

  // The new state goes to `next`, or else replaces the old.
  void run(const Machine& machine, Lanes& lanes, routine::Row<T>* next = nullptr) {
    banks_.state = lanes.state.data();
    banks_.next = next != nullptr ? next : lanes.state.data();
    banks_.own = lanes.own.data();
    machine->run(banks_, lanes.size, flags_, scratch_.data());
  }
  // A flag of the last run. Its bits are arbitrary for lanes past that run's size.
  LaneMask flag(int index) const { return flags_[index]; }
  const routine::Row<T>& result(int word) const { return results_[word]; }

  // Fills empty lanes with those samples, at their start or where they were stopped.
  void start(Lanes& lanes, std::span<const SamplePlace> places);
  // Where `start` puts a sample. For the position, give that of a fresh one.
  std::uint64_t count_of(const SamplePlace& place) const;
  std::uint32_t position_of(const SamplePlace& place, std::uint32_t fresh) const;

  // Tells the tallies of the step that was just run.
  void note_step(Lanes& lanes, std::size_t phase);

  // Each finishes a lane's sample, and leaves the lane to its caller to fill.
  void end(const Lanes& lanes, std::size_t lane, std::uint64_t steps);
  void stop(Lanes& lanes, std::size_t lane, std::uint32_t position = 0);
  void doubt(std::uint32_t sample);
  // False, and it has to go on, while its period is still to be found.
  bool end_periodic(Lanes& lanes, std::size_t lane);
  // Samples that have ended wait for others, and get their values only here.
  void give_values();

 private:
  bool resumes(const SamplePlace& place) const {
    return !context_.saved_words.empty() && context_.can_resume(context_.samples[place.index]);
  }
  std::span<double> saved_words(std::size_t sample) const {
    return context_.saved_words.subspan(sample * (ended_.state.size() + 1), ended_.state.size() + 1);
  }

  const PatchContext& context_;
  const FormulaMachines<T>& machines_;
  std::array<double, VIEW_WORDS> view_;
  std::vector<routine::Row<T>> results_;
  std::vector<routine::Row<T>> end_results_;
  std::vector<routine::Row<T>> scratch_;
  routine::Banks<T> banks_;
  routine::Flags flags_{};
  Lanes ended_;
  std::array<std::uint64_t, routine::kLanes> ended_steps_{};
};

}  // namespace mandelscope::devices
