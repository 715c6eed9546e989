#pragma once

#include <array>
#include <cmath>

#include "model/formula.hpp"
#include "model/sample.hpp"

namespace mandelscope {

// When a point of a formula has escaped and with what value, worked out once for each line.
class EscapeRule {
 public:
  explicit EscapeRule(const Formula& formula)
      : lines_(formula.lines().size()), per_log_degree_(static_cast<float>(1 / formula.mean_log_degree())) {
    for (std::size_t line = 0; line < lines_; ++line) {
      norms_[line] = formula.escape_norm(line);
      leads_[line] = static_cast<float>(formula.lead(line));
    }
  }

  std::size_t line_of(std::uint64_t count) const { return lines_ == 1 ? 0 : count % lines_; }
  double norm(std::uint64_t count) const { return norms_[line_of(count)]; }
  Sample escaped(std::uint64_t count, double norm) const {
    const float ln_z = std::log(static_cast<float>(norm)) / 2;
    return Sample::with_value(count, std::log(ln_z) * per_log_degree_ - leads_[line_of(count)]);
  }

 private:
  std::size_t lines_;
  float per_log_degree_;
  std::array<double, Formula::kMaxLines> norms_{};
  std::array<float, Formula::kMaxLines> leads_{};
};

}  // namespace mandelscope
