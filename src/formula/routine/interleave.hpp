#pragma once

#include "formula/routine/routine.hpp"

// A long routine whose every instruction waits for the one before leaves most of a processor idle. Copies
// of it for neighbouring vectors of lanes, taken in turn, fill the gaps.
namespace mandelscope::routine {

// The port of a sample's word has this added to its index, once for each vector that its lanes lie further
// on.
inline constexpr int kNextVector = 1 << 20;

// 1, 2 or 4.
int vectors_to_interleave(const Routine& routine);
// Each flag is an output once for each vector, the last first.
Routine interleaved(const Routine& routine, int vectors);

}  // namespace mandelscope::routine
