#include "tour/captions.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/text.hpp"

namespace mandelscope::tour {

double reading_seconds(std::string_view caption) {
  constexpr double kGlanceSeconds = 1.5;
  constexpr double kLettersASecond = 17;
  // A character of Chinese, Japanese or Korean says as much as three letters. In UTF-8 they start from this
  // byte.
  constexpr unsigned char kFirstDenseByte = 0xe3;
  if (caption.empty()) return 0;
  const auto dense =
      std::ranges::count_if(caption, [](unsigned char byte) { return byte >= kFirstDenseByte; });
  const double letters = characters_in(caption) + 2 * static_cast<double>(dense);
  return std::round(2 * (kGlanceSeconds + letters / kLettersASecond)) / 2;
}

double CaptionSpan::opacity_at(double seconds) const {
  const auto ramp = [](double time, double length) {
    return time >= length ? 1 : glm::smoothstep(0.0, length, time);
  };
  return seconds < begin || seconds > end ? 0
                                          : ramp(seconds - begin, fade_in) * ramp(end - seconds, fade_out);
}

std::vector<CaptionSpan> caption_spans(const scene::Tour& tour, std::span<const Stay> stays) {
  constexpr double kFadeSeconds = 0.4;
  std::vector<CaptionSpan> spans;
  for (std::size_t first = 0, last = 0; first < stays.size(); first = ++last) {
    const std::string& caption = tour.stops[first].caption;
    if (caption.empty()) continue;
    while (last + 1 < stays.size() && tour.stops[last + 1].caption == caption) ++last;
    const double arrival = stays[first].arrival;
    const double departure = stays[last].departure;
    const double earliest =
        std::max(first == 0 ? arrival : stays[first - 1].departure, spans.empty() ? 0 : spans.back().end);
    double latest = last + 1 == stays.size() ? departure : stays[last + 1].arrival;
    if (last + 1 < stays.size() && !tour.stops[last + 1].caption.empty()) latest = (departure + latest) / 2;

    const double reading = reading_seconds(caption);
    CaptionSpan& span = spans.emplace_back(CaptionSpan{first});
    span.begin = std::max(earliest, std::min(arrival, departure - reading) - kFadeSeconds);
    span.fade_in = std::min(kFadeSeconds, arrival - span.begin);
    span.end = std::min(latest, std::max(departure, span.begin + span.fade_in + reading) + kFadeSeconds);
    span.fade_out = std::min(kFadeSeconds, span.end - departure);
  }
  return spans;
}

}  // namespace mandelscope::tour
