#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "formula/program/exact_orbit.hpp"
#include "formula/program/program.hpp"
#include "numeric/wide_matrix.hpp"

#include "formula/skip_index.h"

namespace mandelscope::deep {

// The reference of any formula but z^2 + c, in the words that its routines read: see shaders/formula/words.h.
// It holds the anchor's orbit from each phase, and then the centre's if that is another. A position counts
// their rows, with gaps between orbits.
struct FormulaTable {
  struct Orbit {
    std::uint32_t first = 0;  // a multiple of LEAF_STEPS
    std::uint32_t last = 0;   // a sample that arrives here must rebase, or leave the reference
  };

  std::size_t phases = 0;
  std::size_t row_words = 0;
  std::size_t skip_words = 0;
  std::vector<Orbit> orbits;
  std::vector<double> fixed;
  std::vector<double> rows;
  std::vector<double> skips;  // laid out as shaders/formula/skip_index.h says

  const double* row(std::uint32_t position) const { return &rows[position * row_words]; }
  std::size_t skip_count() const { return skips.empty() ? 0 : skips.size() / skip_words; }
  const double* skip(std::size_t node) const { return &skips[node * skip_words]; }
  std::size_t bytes() const { return (rows.size() + skips.size()) * sizeof(double); }

  // The orbit that a position lies in, or whose gap it lies in.
  std::size_t orbit_at(std::uint32_t position) const {
    return std::ranges::upper_bound(orbits, position, {}, &Orbit::first) - orbits.begin() - 1;
  }

  // The longest skip from that position that is accurate and has at most `max_steps`, or null.
  const double* find_skip(std::uint32_t position, double log2_delta, double log2_point,
                          double max_steps) const {
    const double* found = nullptr;
    const std::size_t leaf = position / LEAF_STEPS;
    for (std::size_t span = 1; leaf % span == 0 && NODE_INDEX(leaf, span) * skip_words < skips.size();
         span *= 2) {
      const double* each = skip(NODE_INDEX(leaf, span));
      if (!(log2_delta < each[SKIP_LOG2_DELTA_RADIUS] && log2_point < each[SKIP_LOG2_POINT_RADIUS] &&
            each[SKIP_STEPS] <= max_steps))
        break;
      found = each;
    }
    return found;
  }
};

// These convert between an element of a table and its value.
void append_stored(program::ExactOrbit::Parts value, std::vector<double>& words);
WideComplex stored_value(const double* element);

// A block of a skip's matrix: how a variable changes with another, or with the point.
WideMatrix block_of(const double* skip, program::SkipLayout layout, std::size_t block);

// Gives the skip of any single step. It belongs to one thread.
class Lineariser {
 public:
  // Without radii, only the skip's matrix counts.
  Lineariser(const program::ExactProgram& program, bool with_radii);

  // Each is valid until the next call. The second row follows the first.
  const double* step_from(const double* row, const double* fixed, std::size_t phase);
  const double* step_from(const FormulaTable& table, std::uint32_t position, std::size_t phase) {
    return step_from(table.row(position), table.fixed.data(), phase);
  }

 private:
  const program::ExactProgram::Machines& machines_;
  std::size_t row_words_;
  std::vector<routine::Row<double>> rows_;  // the results, and then scratch
  std::vector<double> words_;
};

void build_skips(FormulaTable& table, const program::ExactProgram& program, ThreadPool& pool,
                 const Progress& progress);

}  // namespace mandelscope::deep
