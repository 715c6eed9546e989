#pragma once

#include "base/progress.hpp"

namespace mandelscope::output {

// Progress for step `index` of `count` equal steps of a stage. It refers to `whole`, which must outlive it.
inline Progress part_of(const Progress& whole, std::string_view stage, std::size_t index, std::size_t count) {
  return {whole.stop,
          [&whole, stage, index, count](std::string_view, double fraction) {
            whole.report(stage, (static_cast<double>(index) + fraction) / static_cast<double>(count));
          },
          whole.counter};
}

}  // namespace mandelscope::output
