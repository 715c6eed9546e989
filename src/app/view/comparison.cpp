#include "app/view/comparison.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "app/wording.hpp"

namespace mandelscope::app {
namespace {

std::string time_label(std::string_view name, const LiveView& view, bool is_waiting) {
  const std::optional<double> seconds = is_waiting ? std::nullopt : view.seconds();
  return fmt::format("{}: {}{}", name, seconds ? duration_text(*seconds) : "…",
                     seconds && view.status().is_shifted ? " to pan" : "");
}

}  // namespace

viewport::DrawRequest Comparison::float_side(viewport::DrawRequest request) const {
  if (!is_on_) return request;
  request.scene.precision = scene::Precision::Float;
  request.samples = 1;  // smoothing would blur the blocks, and slow the other side
  return request;
}

void Comparison::update(const LiveView& main, viewport::DrawRequest request, const scene::View& shown,
                        Messages& messages) {
  constexpr double kLongestLag = 0.2;  // seconds, while the view keeps moving
  const bool is_halted = main.phase() == viewport::Phase::Halted;
  if (!is_on_ || is_halted) {
    waiting_.reset();
    if (std::exchange(asked_, std::nullopt)) view_->halt();
  }
  if (!is_on_ || !main.status().is_open) return;

  devices::EngineOptions engine = main.status().engine;
  if (!main.status().device.has_doubles || main.status().device.emulates_doubles) {
    engine.backend = render::BackendKind::Cpu;
    engine.device.reset();
    engine.doubles = true;
  }
  view_.use_engine(engine);
  is_on_ = messages.attempt([&] { view_->receive(messages); });

  if (is_halted) return;

  // The sides take turns, so that neither's time includes the other's.
  request.scene.precision = scene::Precision::Double;
  request.seeks_detail = false;
  const bool is_behind =
      !asked_ || is_interrupted_ || asked_->scene != request.scene || asked_->size != request.size;
  if (is_behind && !waiting_) waiting_.emplace();
  const bool keeps_moving = std::exchange(last_view_, request.scene.view) != request.scene.view;
  if (is_behind && (!main.is_busy() || (keeps_moving && waiting_->seconds() > kLongestLag))) {
    if (std::exchange(is_interrupted_, false) || !asked_) view_->resume();
    asked_ = request;
    waiting_.reset();
  }
  if (!is_behind) waiting_.reset();
  // Once the view rests, work on an older one would only slow the float side.
  if (waiting_ && !keeps_moving && asked_ && view_->is_busy()) {
    view_->halt();
    is_interrupted_ = true;
  }
  if (asked_) view_->update(*asked_, shown);
}

std::string Comparison::float_label(const LiveView& main) const {
  return time_label("Float", main, !is_on_);
}

std::string Comparison::double_label(const LiveView& main) const {
  if (!view_) return "Double";
  const bool is_elsewhere =
      view_->status().is_open && view_->status().device.backend != main.status().device.backend;
  return time_label(is_elsewhere ? "Double, on the CPU" : "Double", *view_, waiting_.has_value());
}

DigitNeed digits_needed(const scene::View& view, Size size) {
  // An orbit's numbers are about 1, whatever the point.
  const double log2_pixel = scene::log2_pixel_size(view, size);
  return log2_pixel > 1 - std::numeric_limits<float>::digits    ? DigitNeed::FloatSuffices
         : log2_pixel > 1 - std::numeric_limits<double>::digits ? DigitNeed::NeedsDouble
                                                                : DigitNeed::BeyondDouble;
}

std::string comparison_text(const scene::View& view, Size size) {
  const long digits =
      std::max(1L, std::lround(std::ceil(-scene::log2_pixel_size(view, size) * std::log10(2.0))));
  const std::string need = fmt::format("Telling these pixels apart takes {} digits", digits);
  switch (digits_needed(view, size)) {
    case DigitNeed::FloatSuffices:
      return need +
             ": a float keeps about 7 and a double 16, so the sides differ only where rounding errors grow.";
    case DigitNeed::NeedsDouble:
      return need + ": a double keeps 16, but a float keeps about 7, so it rounds neighbours into blocks.";
    case DigitNeed::BeyondDouble:
      break;
  }
  return need + ", more than a float's 7 or a double's 16, so both fail where Auto precision does not.";
}

scene::View view_where_floats_fail() {
  return {{Decimal::parse("-0.7436371"), Decimal::parse("0.1318257")}, Decimal::parse("1.5e6")};  // a spiral
}

}  // namespace mandelscope::app
