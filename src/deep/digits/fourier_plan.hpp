#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include "hwy/aligned_allocator.h"

namespace mandelscope::deep {

// The roots of unity and the room for transforms of one length.
//
// A transform reduces a polynomial modulo ever smaller factors of x^length - 1. First come the `blocks`
// factors x^n - w, for each root w of that order. These are the nodes from `blocks` to 2 * blocks - 1 of a
// heap. Node i splits x^2m - t^2 into x^m - t and x^m + t, which are nodes 2i and 2i + 1. The values are left
// in that order, since a product needs no other.
struct FourierPlan {
  FourierPlan(std::size_t transform_length, std::size_t block_count, std::size_t vector_lanes);

  std::size_t length;
  std::size_t blocks;
  std::size_t lanes;
  std::vector<std::complex<double>> block_roots;  // each block's w
  std::vector<std::complex<double>> roots;        // each node's t, down to nodes of two vectors
  // The t of the nodes below those, as a transposed tile of `lanes` vectors reads them.
  hwy::AlignedFreeUniquePtr<double[]> lane_roots;
  // Each of these holds `length` values: a vector of real parts, then one of imaginary parts, and so on.
  hwy::AlignedFreeUniquePtr<double[]> x;
  hwy::AlignedFreeUniquePtr<double[]> y;
  hwy::AlignedFreeUniquePtr<double[]> total;
};

}  // namespace mandelscope::deep
