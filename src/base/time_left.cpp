#include "base/time_left.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mandelscope {
namespace {

constexpr double kSecondsToJudge = 1;

std::string in_words(double count) {
  if (count >= 1e9) return fmt::format("{:.2f} billion", count / 1e9);
  return count >= 1e6 ? fmt::format("{:.1f} million", count / 1e6) : fmt::format("{:.0f}", count);
}

}  // namespace

void Tempo::note(std::string_view stage, double done, double seconds) {
  const Mark now{done, seconds};
  if (stage != stage_ || done < latest_.done) {
    stage_ = stage;
    first_ = older_ = newer_ = now;
  }
  latest_ = now;
  // "Of late" is the last tenth or two of the time.
  if (seconds - newer_.seconds < std::max(kSecondsToJudge, (seconds - first_.seconds) / 10)) return;
  older_ = newer_;
  newer_ = now;
}

std::optional<double> Tempo::since(Mark mark) const {
  if (latest_.seconds - first_.seconds < kSecondsToJudge) return std::nullopt;
  return (latest_.done - mark.done) / (latest_.seconds - mark.seconds);
}

std::optional<double> TimeLeft::after(std::string_view stage, double fraction, double seconds) {
  constexpr double kStalled = 8;
  tempo_.note(stage, fraction, seconds);
  const double overall = tempo_.overall().value_or(0);
  const double recent = tempo_.recent().value_or(0);
  if (recent * kStalled <= overall) return std::nullopt;
  return (1 - fraction) / std::min(overall, 2 * recent);
}

std::string StepCounter::after(std::string_view stage, std::uint64_t done, std::string_view unit) {
  tempo_.note(stage, static_cast<double>(done), clock_.seconds());
  const std::string words = fmt::format("{} {}", in_words(static_cast<double>(done)), unit);
  const std::optional<double> rate = tempo_.recent();
  return rate ? fmt::format("{}, {} a second", words, in_words(*rate)) : words;
}

}  // namespace mandelscope
