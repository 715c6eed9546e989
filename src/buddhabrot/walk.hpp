#pragma once

#include "buddhabrot/layout.h"
#include "formula/graph/recurrence.hpp"
#include "formula/routine/builder.hpp"

namespace mandelscope::buddhabrot {

// What the chains of a stage do.
struct StageKind {
  bool is_uniform = false;  // each c is drawn afresh from the whole domain
  bool narrows = false;     // they look for orbits that reach the inner window, and plot nothing

  auto operator<=>(const StageKind&) const = default;
};

// A routine that takes an orbit a few steps further, with no branch, and notes its points in a window.
// shaders/buddhabrot/layout.h names its words.
struct Walk {
  // The routine takes about `wanted_steps` if they are cheap.
  Walk(const graph::Recurrence& recurrence, routine::NumberType number_type, StageKind stage_kind,
       int wanted_steps);

  routine::NumberType type;
  StageKind kind;
  int steps = 0;
  int state_words = WALK_STATE_WORDS;
  routine::Routine routine;

  // How many points are among its results.
  int points() const { return kind.narrows ? 0 : steps; }
};

}  // namespace mandelscope::buddhabrot
