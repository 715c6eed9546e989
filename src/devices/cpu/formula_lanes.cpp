#include "devices/cpu/formula_lanes.hpp"

namespace mandelscope::devices {

template <typename T>
FormulaRunner<T>::FormulaRunner(const PatchContext& context)
    : context_(context),
      machines_(std::get<FormulaMachines<T>>(*context.machines)),
      view_(context.task.view_words()),
      results_(context.task.program->result_words),
      end_results_(RESULT_WORDS),
      scratch_(machines_.scratch_rows),
      banks_{.result = results_.data()},
      ended_(context) {
  banks_.of(routine::Bank::View) = view_.data();
}

template <typename T>
std::uint64_t FormulaRunner<T>::count_of(const SamplePlace& place) const {
  return resumes(place) ? context_.samples[place.index].count() : 0;
}

template <typename T>
std::uint32_t FormulaRunner<T>::position_of(const SamplePlace& place, std::uint32_t fresh) const {
  return resumes(place) ? static_cast<std::uint32_t>(saved_words(place.index).back()) : fresh;
}

template <typename T>
void FormulaRunner<T>::start(Lanes& lanes, std::span<const SamplePlace> places) {
  lanes.size = places.size();
  lanes.own[OWN_POINT + 2].fill(static_cast<T>(context_.task.exponent));
  for (std::size_t lane = 0; lane < places.size(); ++lane) {
    const SamplePlace& place = places[lane];
    lanes.sample[lane] = place.index;
    lanes.own[OWN_POINT][lane] = static_cast<T>(place.point.x);
    lanes.own[OWN_POINT + 1][lane] = static_cast<T>(place.point.y);
    lanes.own[OWN_COLUMN][lane] = static_cast<T>(place.pixel.x);
    lanes.own[OWN_ROW][lane] = static_cast<T>(place.pixel.y);
    if (context_.channels != nullptr)
      context_.channels->start(lanes.tallies.of(lane), place.index, place.point, resumes(place));
  }
  run(machines_.start, lanes);
  for (std::size_t lane = 0; lane < places.size(); ++lane) {
    if (!resumes(places[lane])) continue;
    for (std::size_t word = 0; word < lanes.state.size(); ++word)
      lanes.state[word][lane] = static_cast<T>(saved_words(places[lane].index)[word]);
  }
}

template <typename T>
void FormulaRunner<T>::note_step(Lanes& lanes, std::size_t phase) {
  if (context_.channels == nullptr || (context_.channels->plan().bits & TALLY_POINTS) == 0) return;
  constexpr std::size_t kWords = RESULT_SLOPE + 3;
  std::array<float, kWords * routine::kLanes> rows;
  for (std::size_t word = 0; word < (context_.task.program->request.wants_slopes ? kWords : RESULT_SLOPE);
       ++word)
    fill_row(&rows[word * routine::kLanes], results_[word].data(), lanes.size);
  advance_tallies(context_.channels->plan(), lanes.tallies.of(0), lanes.size,
                  FormulaStep{rows.data(), routine::kLanes, static_cast<int>(phase)});
}

template <typename T>
void FormulaRunner<T>::end(const Lanes& lanes, std::size_t lane, std::uint64_t steps) {
  const std::size_t slot = ended_.size++;
  for (std::size_t word = 0; word < lanes.state.size(); ++word)
    ended_.state[word][slot] = lanes.state[word][lane];
  ended_.sample[slot] = lanes.sample[lane];
  ended_.tallies.copy(slot, lanes.tallies, lane);
  ended_steps_[slot] = steps;
  if (ended_.size == routine::kLanes) give_values();
}

template <typename T>
void FormulaRunner<T>::give_values() {
  const std::size_t phases = machines_.steps.size();
  for (std::size_t lane = 0; lane < ended_.size; ++lane) {
    ended_.own[OWN_STEPS][lane] = static_cast<T>(static_cast<std::int64_t>(ended_steps_[lane]));
    ended_.own[OWN_NEXT_PHASE][lane] = phases == 1 ? 0 : static_cast<T>(ended_steps_[lane] % phases);
  }
  // A step's results and flags may still be in use.
  routine::Banks<T> banks = banks_;
  banks.state = ended_.state.data();
  banks.own = ended_.own.data();
  banks.result = end_results_.data();
  routine::Flags flags{};
  machines_.end->run(banks, ended_.size, flags, scratch_.data());
  for (std::size_t lane = 0; lane < ended_.size; ++lane) {
    const std::uint32_t index = ended_.sample[lane];
    const auto word = [&](int which) { return static_cast<float>(end_results_[which][lane]); };
    if ((flags[FLAG_IS_DOUBTFUL] >> lane & 1) != 0) {
      doubt(index);
    } else if ((flags[FLAG_IS_INTERIOR] >> lane & 1) != 0) {
      context_.samples[index] = scene::Sample::make(scene::SampleKind::Interior);
      if (context_.channels != nullptr) context_.channels->put_stopped(ended_.tallies.of(lane), index);
    } else {
      const scene::Sample sample = context_.samples[index] =
          scene::Sample::with_excess(ended_steps_[lane], word(RESULT_EXCESS));
      if (context_.channels == nullptr) continue;
      context_.channels->put_ended(
          ended_.tallies.of(lane), index,
          {word(RESULT_POINT), word(RESULT_POINT + 1), static_cast<int>(word(RESULT_POINT + 2))},
          word(RESULT_SHARE),
          static_cast<float>(static_cast<std::int64_t>(ended_steps_[lane] - sample.count())),
          {word(RESULT_GRADIENT), word(RESULT_GRADIENT + 1)});
    }
  }
  ended_.size = 0;
}

template <typename T>
void FormulaRunner<T>::stop(Lanes& lanes, std::size_t lane, std::uint32_t position) {
  const std::uint32_t index = lanes.sample[lane];
  const bool is_saved = !context_.saved_words.empty();
  context_.samples[index] =
      scene::Sample::make(scene::SampleKind::Stopped, context_.task.limit, is_saved ? SAMPLE_RESUMABLE : 0);
  if (context_.channels != nullptr) context_.channels->put_stopped(lanes.tallies.of(lane), index);
  if (!is_saved) return;
  std::ranges::transform(lanes.state, saved_words(index).begin(), [&](const auto& row) { return row[lane]; });
  saved_words(index).back() = position;
}

template <typename T>
void FormulaRunner<T>::doubt(std::uint32_t sample) {
  context_.samples[sample] = scene::Sample::make(scene::SampleKind::Pending, 0, SAMPLE_DOUBTFUL);
  context_.has_doubts->store(true, std::memory_order_relaxed);
}

template <typename T>
bool FormulaRunner<T>::end_periodic(Lanes& lanes, std::size_t lane) {
  if (context_.channels != nullptr &&
      !context_.channels->put_periodic(lanes.tallies.of(lane), lanes.sample[lane]))
    return false;
  context_.samples[lanes.sample[lane]] = scene::Sample::make(scene::SampleKind::Interior);
  return true;
}

template class FormulaRunner<float>;
template class FormulaRunner<double>;

}  // namespace mandelscope::devices
