#include "cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "platform/printing.hpp"
#include "platform/terminal.hpp"

namespace mandelscope::cli {
namespace {

constexpr double kBarSeconds = 0.2;
constexpr double kLogSeconds = 5;
constexpr int kBarLength = 24;

// The progress bar has escapes of its own.
void write_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string time_left(double seconds) {
  const long whole = std::lround(std::min(seconds, 1e9));
  if (whole >= 3600) return fmt::format(", {} h {:02} min left", whole / 3600, whole / 60 % 60);
  return whole >= 60 ? fmt::format(", {} min {:02} s left", whole / 60, whole % 60)
                     : fmt::format(", {} s left", whole);
}

}  // namespace

Console::Console(std::stop_token stop)
    : progress_{std::move(stop),
                [this](std::string_view stage, double fraction) { show_progress(stage, fraction); },
                [this](std::string_view stage, std::uint64_t done, std::string_view unit) {
                  show_count(stage, done, unit);
                },
                [this](std::string_view warning) { warn(std::array{std::string(warning)}); }},
      columns_(error_terminal_columns()) {}

Console::~Console() {
  erase_bar();
}

void Console::print(std::string_view text) {
  erase_bar();
  print_result(text);
}

void Console::tell(std::string_view message) {
  erase_bar();
  print_message(message);
}

void Console::warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) tell("warning: " + warning);
}

void Console::show_progress(std::string_view stage, double fraction) {
  const std::optional<double> seconds_left = time_left_.after(stage, fraction);
  if (!is_due()) return;
  std::string state = fmt::format("{:.0f}%", std::floor(100 * fraction));
  if (seconds_left) state += time_left(*seconds_left);
  if (!columns_) return show(fmt::format("{}: {}", stage, state));
  const std::string filled(std::clamp(static_cast<int>(fraction * kBarLength), 0, kBarLength), '#');
  show(fmt::format("{} [{:-<{}}] {}", stage, filled, kBarLength, state));
}

void Console::show_count(std::string_view stage, std::uint64_t done, std::string_view unit) {
  const std::string state = counter_.after(stage, done, unit);
  if (is_due()) show(fmt::format("{}: {}", stage, state));
}

bool Console::is_due() const {
  return clock_.seconds() - shown_at_ >= (columns_ ? kBarSeconds : kLogSeconds);
}

void Console::show(const std::string& progress) {
  const std::string line = printable(progress);
  shown_at_ = clock_.seconds();
  if (!columns_) return write_error(line + '\n');
  write_error(fmt::format("\r{}\x1b[K", line.substr(0, *columns_ - 1)));
  bar_is_shown_ = true;
}

void Console::erase_bar() {
  if (bar_is_shown_) write_error("\r\x1b[K");
  bar_is_shown_ = false;
}

}  // namespace mandelscope::cli
