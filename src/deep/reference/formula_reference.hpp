#pragma once

#include "deep/reference/reference.hpp"

namespace mandelscope::deep {

// build_reference for any formula but z^2 + c. The reference has its `built_for` and its finest pixel
// already, and its orbits are to be exact to 2^-guard_bits pixel.
void trace_formula_orbits(Reference& reference, int guard_bits, const ReferenceOptions& options,
                          ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope::deep
