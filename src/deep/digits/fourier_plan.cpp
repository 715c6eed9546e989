#include "deep/digits/fourier_plan.hpp"

#include <cmath>
#include <new>
#include <numbers>

namespace mandelscope::deep {
namespace {

// Whole quarters are taken out first, so that the angle is rounded while it is small.
std::complex<double> root_of_unity(std::size_t numerator, std::size_t order) {
  const std::size_t quarters = (8 * numerator + order) / (2 * order);
  const double rest = static_cast<double>(4 * numerator) - static_cast<double>(quarters * order);
  std::complex<double> root = std::polar(1.0, std::numbers::pi / 2 * (rest / static_cast<double>(order)));
  for (std::size_t turn = 0; turn < quarters % 4; ++turn) root = {-root.imag(), root.real()};
  return root;
}

hwy::AlignedFreeUniquePtr<double[]> aligned_doubles(std::size_t count) {
  auto doubles = hwy::AllocateAligned<double>(count);
  if (!doubles) throw std::bad_alloc();
  return doubles;
}

}  // namespace

FourierPlan::FourierPlan(std::size_t transform_length, std::size_t block_count, std::size_t vector_lanes)
    : length(transform_length),
      blocks(block_count),
      lanes(vector_lanes),
      roots(length / lanes),
      lane_roots(aligned_doubles(2 * length)),
      x(aligned_doubles(2 * length)),
      y(aligned_doubles(2 * length)),
      total(aligned_doubles(2 * length)) {
  std::vector<std::size_t> angles(length);  // of each node's t, in units of a turn over the length
  for (std::size_t node = blocks; node < length; ++node) {
    angles[node] = node < 2 * blocks ? (node - blocks) * (length / blocks / 2)
                                     : angles[node / 2] / 2 + node % 2 * (length / 4);
  }
  for (std::size_t block = 0; block < blocks; ++block) block_roots.push_back(root_of_unity(block, blocks));
  for (std::size_t node = blocks; node < roots.size(); ++node)
    roots[node] = root_of_unity(angles[node], length);

  double* next = lane_roots.get();
  for (std::size_t first = length / lanes; first < 2 * length / lanes; first += lanes) {
    for (std::size_t nodes = 1; nodes < lanes; nodes *= 2) {
      for (std::size_t below = 0; below < nodes; ++below, next += 2 * lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          const std::complex<double> root = root_of_unity(angles[(first + lane) * nodes + below], length);
          next[lane] = root.real();
          next[lanes + lane] = root.imag();
        }
      }
    }
  }
}

}  // namespace mandelscope::deep
