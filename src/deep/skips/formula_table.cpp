#include "deep/skips/formula_table.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace mandelscope::deep {
namespace {

using program::SkipLayout;

double log2_norm_of(const double* skip, SkipLayout layout, bool by_point) {
  double largest = kZeroExponent;
  for (std::size_t block = 0; block < layout.blocks(); ++block) {
    if ((block % (layout.variables + 1) == layout.variables) == by_point)
      largest = std::max(largest, block_of(skip, layout, block).log2_norm());
  }
  return largest;
}

// Writes skip x followed by skip y. `joined` may be neither of them.
void join(const double* x, const double* y, SkipLayout layout, double* joined) {
  const std::size_t columns = layout.variables + 1;
  for (std::size_t block = 0; block < layout.blocks(); ++block) {
    const std::size_t row = block - block % columns;
    WideMatrix total = block % columns == layout.variables ? block_of(y, layout, block) : WideMatrix();
    for (std::size_t via = 0; via < layout.variables; ++via)
      total = total + block_of(y, layout, row + via) * block_of(x, layout, via * columns + block % columns);
    std::copy_n(&total.values[0].x, ELEMENT_WORDS, joined + layout.entries_of(block));
    joined[layout.exponent_of(block)] = total.exponent;
  }
  const double of_y = y[SKIP_LOG2_DELTA_RADIUS];
  joined[SKIP_STEPS] = x[SKIP_STEPS] + y[SKIP_STEPS];
  const double for_delta = std::min(x[SKIP_LOG2_DELTA_RADIUS], of_y - log2_norm_of(x, layout, false));
  const double for_point =
      std::min({x[SKIP_LOG2_POINT_RADIUS], y[SKIP_LOG2_POINT_RADIUS], of_y - log2_norm_of(x, layout, true)});
  // Where a radius is none, even a delta of zero must not skip.
  const bool is_possible = of_y > kZeroExponent / 2.0;
  joined[SKIP_LOG2_DELTA_RADIUS] = is_possible ? for_delta : 2.0 * kZeroExponent;
  joined[SKIP_LOG2_POINT_RADIUS] = for_point;
}

class SkipBuilder {
 public:
  SkipBuilder(FormulaTable& table, const program::ExactProgram& program)
      : table_(table),
        layout_{program.perturbation->variables()},
        phases_(program.steps.size()),
        lineariser_(program, true),
        earlier_(table.skip_words) {}

  void build(std::uint32_t leaf, std::uint32_t span) {
    double* const node = &table_.skips[NODE_INDEX(std::size_t{leaf}, span) * table_.skip_words];
    const std::size_t orbit = table_.orbit_at(leaf * LEAF_STEPS);
    const std::uint32_t first = leaf * LEAF_STEPS + 1;
    // The step to an orbit's last row is never skipped, since a sample must rebase after it.
    const auto may_skip_from = [&](double position) { return position + 1 < table_.orbits[orbit].last; };
    if (span > 1) {
      const double* const half = table_.skip(NODE_INDEX(leaf, span / 2));
      if (half[SKIP_STEPS] < span * (LEAF_STEPS / 2.0) || !may_skip_from(first + half[SKIP_STEPS])) {
        std::copy_n(half, table_.skip_words, node);
        return;
      }
      std::uint32_t rest = span / 2;
      while (NODE_INDEX(leaf + span / 2, rest) >= table_.skip_count()) rest /= 2;
      return join(half, table_.skip(NODE_INDEX(leaf + span / 2, rest)), layout_, node);
    }
    node[SKIP_LOG2_DELTA_RADIUS] = 2.0 * kZeroExponent;
    for (std::uint32_t position = first; position < first + LEAF_STEPS && may_skip_from(position);
         ++position) {
      const std::size_t first_phase = orbit < phases_ ? orbit : 0;
      const double* const step = lineariser_.step_from(
          table_, position, (first_phase + position - table_.orbits[orbit].first) % phases_);
      if (position == first) {
        std::copy_n(step, table_.skip_words, node);
      } else {
        std::copy_n(node, table_.skip_words, earlier_.data());
        join(earlier_.data(), step, layout_, node);
      }
    }
  }

 private:
  FormulaTable& table_;
  SkipLayout layout_;
  std::size_t phases_;
  Lineariser lineariser_;
  std::vector<double> earlier_;
};

}  // namespace

void append_stored(program::ExactOrbit::Parts value, std::vector<double>& words) {
  std::array<double, ELEMENT_WORDS> element{0, 0, kZeroExponent, kZeroExponent};
  for (std::size_t part = 0; part < value.size(); ++part) {
    long exponent = 0;
    element[part] = mpfr_get_d_2exp(&exponent, value[part]->get(), MPFR_RNDN);
    if (!mpfr_regular_p(value[part]->get())) continue;
    const long near = std::clamp<long>(exponent, -STORED_REACH, STORED_REACH);
    element[part] *= power_of_two(static_cast<int>(near));
    element[2 + part] = static_cast<double>(std::clamp<long>(exponent - near, kZeroExponent, -kZeroExponent));
  }
  words.insert(words.end(), element.begin(), element.end());
}

WideComplex stored_value(const double* element) {
  return WideComplex(element[0], 0, static_cast<int>(element[2])) +
         WideComplex(0, element[1], static_cast<int>(element[3]));
}

WideMatrix block_of(const double* skip, SkipLayout layout, std::size_t block) {
  const double* const entries = skip + layout.entries_of(block);
  return WideMatrix({entries[0], entries[1], entries[2], entries[3]},
                    static_cast<int>(skip[layout.exponent_of(block)]));
}

Lineariser::Lineariser(const program::ExactProgram& program, bool with_radii)
    : machines_(with_radii ? program.linearisations : program.jacobians),
      row_words_(program.perturbation->row_slots() * ELEMENT_WORDS),
      words_(SkipLayout{program.perturbation->variables()}.words()) {
  std::size_t scratch_rows = 0;
  for (const auto& machine : machines_) scratch_rows = std::max(scratch_rows, machine->scratch_rows());
  rows_.resize(words_.size() + scratch_rows);
}

const double* Lineariser::step_from(const double* row, const double* fixed, std::size_t phase) {
  routine::Banks<double> banks{.result = rows_.data()};
  banks.of(routine::Bank::Fixed) = fixed;
  banks.of(routine::Bank::Here) = row;
  banks.of(routine::Bank::Ahead) = row + row_words_;
  routine::Flags flags;
  machines_[phase]->run(banks, 1, flags, &rows_[words_.size()]);
  std::ranges::transform(std::span(rows_).first(words_.size()), words_.begin(),
                         [](const auto& lanes) { return lanes[0]; });
  if (!std::ranges::all_of(words_, [](double word) { return std::abs(word) < 0x1p31; })) {
    std::ranges::fill(words_, 0);
    words_[SKIP_LOG2_DELTA_RADIUS] = 2.0 * kZeroExponent;
  }
  words_[SKIP_STEPS] = 1;
  return words_.data();
}

void build_skips(FormulaTable& table, const program::ExactProgram& program, ThreadPool& pool,
                 const Progress& progress) {
  constexpr std::uint32_t kNodesPerTask = 1024;
  const auto leaves = static_cast<std::uint32_t>(table.rows.size() / table.row_words / LEAF_STEPS);
  table.skips.resize((2 * leaves - 1) * table.skip_words);
  for (std::uint32_t span = 1; NODE_INDEX(0, span) < table.skip_count(); span *= 2) {
    pool.for_each(divide_rounding_up<std::size_t>(leaves, std::size_t{span} * kNodesPerTask),
                  [&](std::size_t task) {
                    progress.throw_if_cancelled();
                    SkipBuilder builder(table, program);
                    for (std::size_t node = task * kNodesPerTask; node < (task + 1) * kNodesPerTask; ++node) {
                      if (NODE_INDEX(node * span, span) >= table.skip_count()) break;
                      builder.build(node * span, span);
                    }
                  });
  }
}

}  // namespace mandelscope::deep
