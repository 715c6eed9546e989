#pragma once

#include "devices/exact.hpp"
#include "numeric/big_float.hpp"

// An oracle for typed formulas, which walks their trees in MPFR and knows nothing of the passes.
namespace mandelscope {

// The test that ends a formula's loop: |z| <= threshold, or else |z - the z before| > threshold.
struct LoopTest {
  double threshold = 0;
  bool converges = false;
};

// The pass in which the test first fails, or 0 if the scene's limit comes first.
std::uint64_t exact_count(const Scene& scene, const BigComplex& point);

// By the definitions of docs/formulas.md.
struct TypedTruth {
  std::uint64_t count = 0;
  double value = HUGE_VAL;
  double distance = 0;  // in pixels
  // Whether points close by have its count. Over that step, the value changes by `spread` and the distance by
  // the share `distance_spread`.
  bool is_steady = false;
  double spread = 0;
  double distance_spread = 0;
};
TypedTruth typed_truth(const Scene& scene, LoopTest test, Size size, int index);

// Whether the counts, values and distances of that many scattered pixels are right. At least a third of them
// must be steady.
testing::AssertionResult is_typed_right(const Scene& scene, LoopTest test, const Picture& picture,
                                        int pixels);

}  // namespace mandelscope
