#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "model/formula.hpp"
#include "orbit/wide_matrix.hpp"

#include "formula/skip_index.h"

namespace mandelscope {

// A value of the reference within a step. Each part has its own exponent, since a fold asks for the sign of
// one that may be far smaller than the other.
struct Operand {
  double re = 0;  // in [1, 2) in size, or zero
  double im = 0;
  int re_exponent = kZeroExponent;
  int im_exponent = kZeroExponent;

  WideComplex value() const {
    WideComplex joined;  // the larger part is normalised already
    joined.exponent = std::max(re_exponent, im_exponent);
    joined.re = re * power_of_two(re_exponent - joined.exponent);
    joined.im = im * power_of_two(im_exponent - joined.exponent);
    return joined;
  }
};

// A step's first operand is Z. Another follows each product or rotation whose result is looked at again: that
// cannot be computed from a rounded Z, since it cancels near a fold.
bool is_followed_by_operand(const FormulaLine& line, std::size_t operation);
// The most that any line has.
int operands_per_step(const Formula& formula);

// A sample must rebase when |Z + z|^2 is below this share of |Z|^2, or the next power would cancel more than
// that many bits.
inline double rebase_share(const Formula& formula, int bits) {
  return std::exp2(-2.0 * bits / formula.max_degree());
}

// Many perturbed steps in one: z <- a z + b c, good while |z| and |c| are under their radii.
struct LinearSkip {
  WideMatrix a = WideMatrix::identity();
  WideMatrix b;
  double log2_z_radius = -kZeroExponent;
  double log2_c_radius = -kZeroExponent;
  std::uint32_t steps = 0;
};

// One step, from its operands.
LinearSkip linear_step(const FormulaLine& line, std::span<const Operand> operands);

// The reference of any formula but z^2 + c. It holds an orbit of zero for each line that a pixel may rebase
// on, and then for a Julia set the orbit of the centre. A position counts their points, with gaps between
// orbits.
struct FormulaTable {
  int stride = 1;  // operands to a position
  std::vector<Operand> operands;
  std::vector<std::uint32_t> starts;  // of the orbits; each is a multiple of LEAF_STEPS
  std::vector<std::uint8_t> is_last;  // for each position; a pixel must rebase there
  std::vector<LinearSkip> skips;      // laid out as formula/skip_index.h says

  std::span<const Operand> at(std::uint32_t position) const {
    return {&operands[std::size_t{position} * stride], static_cast<std::size_t>(stride)};
  }
  std::size_t bytes() const { return operands.size() * sizeof(Operand) + skips.size() * sizeof(LinearSkip); }

  // The longest skip from that position that is accurate and has at most `max_steps`, or null.
  const LinearSkip* find_skip(std::uint32_t position, double log2_z, double log2_c,
                              std::uint64_t max_steps) const {
    if (!LEAF_STARTS_AT(position)) return nullptr;
    const LinearSkip* found = nullptr;
    const std::uint32_t leaf = position / LEAF_STEPS;
    for (std::uint32_t span = 1; leaf % span == 0 && NODE_INDEX(leaf, span) < skips.size(); span *= 2) {
      const LinearSkip& skip = skips[NODE_INDEX(leaf, span)];
      if (!(log2_z < skip.log2_z_radius && log2_c < skip.log2_c_radius && skip.steps <= max_steps)) break;
      found = &skip;
    }
    return found;
  }
};

void build_skips(FormulaTable& table, const Formula& formula, ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope
