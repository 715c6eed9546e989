#pragma once

#include <array>
#include <memory>
#include <string>

#include "formula/routine/lane_machine.hpp"
#include "scene/look/statistic.hpp"

namespace mandelscope::colour {

#include "colour/channels/tally_layout.h"

// A statistic's expression, compiled for floats. Its parameters are inputs, so changing one compiles nothing.
class Term {
 public:
  // The words of a point, as in colour/channels/term_begin.h. A complex number takes two.
  enum Word { kZ = 0, kU = 2, kC = 4, kCSize = 6, kWords };
  using Points = std::array<routine::Row<float>, kWords>;

  // It keeps those that were asked for last. Throws SyntaxError.
  static std::shared_ptr<const Term> of(const scene::Statistic& statistic);
  explicit Term(const scene::Statistic& statistic);

  void run(const StatisticRules& rules, const Points& points, std::size_t lanes,
           routine::Row<float>& terms) const;
  float at(const StatisticRules& rules, const std::array<float, kWords>& point) const;
  // The term as statements, for a kernel's function of a TermLane.
  const std::string& statements() const { return statements_; }

 private:
  std::unique_ptr<const routine::LaneMachine<float>> machine_;
  std::string statements_;
};

}  // namespace mandelscope::colour
