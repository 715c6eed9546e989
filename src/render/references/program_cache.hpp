#pragma once

#include <mutex>

#include "base/recently_used.hpp"
#include "formula/program/exact_orbit.hpp"
#include "formula/program/program.hpp"

namespace mandelscope::render {

// The programs of the last few formulas, so that a moving view compiles nothing. Any thread may use it.
class ProgramCache {
 public:
  using Recurrence = std::shared_ptr<const graph::Recurrence>;

  std::shared_ptr<const program::ExactProgram> exact(const Recurrence& recurrence, bool with_series);
  std::shared_ptr<const program::Program> plain(const Recurrence& recurrence,
                                                const program::Request& request);
  std::shared_ptr<const program::Program> perturbed(const program::ExactProgram& exact,
                                                    const program::Request& request);

 private:
  std::mutex mutex_;
  RecentlyUsed<std::pair<Recurrence, bool>, std::shared_ptr<const program::ExactProgram>, 8> exact_;
  // By their recurrence or their perturbation.
  RecentlyUsed<std::pair<std::shared_ptr<const void>, program::Request>,
               std::shared_ptr<const program::Program>>
      programs_;
};

}  // namespace mandelscope::render
