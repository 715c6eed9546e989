#include "deep/reference/formula_tracer.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::deep {
namespace {

using Parts = program::ExactOrbit::Parts;

// What is not finite counts as zero: its orbit fails any test of size, and a sample that meets it is
// doubtful.
template <std::size_t kCount>
int round_together(const std::array<const BigFloat*, kCount>& parts, std::array<double, kCount>& digits) {
  std::array<long, kCount> exponents{};
  long unit = kZeroExponent;
  for (std::size_t index = 0; index < kCount; ++index) {
    if (!mpfr_regular_p(parts[index]->get())) continue;
    digits[index] = mpfr_get_d_2exp(&exponents[index], parts[index]->get(), MPFR_RNDN);
    unit = std::max(unit, exponents[index]);
  }
  for (std::size_t index = 0; index < kCount; ++index)
    digits[index] *= power_of_two(static_cast<int>(exponents[index] - unit));
  return static_cast<int>(unit);
}

WideMatrix matrix_of(Parts of_one, Parts of_i) {
  std::array<double, 4> digits{};
  const int unit = round_together<4>({of_one[0], of_one[1], of_i[0], of_i[1]}, digits);
  return WideMatrix({digits[0], digits[1], digits[2], digits[3]}, unit);
}

}  // namespace

std::shared_ptr<const ExactProgram> exact_program_of(const catalogue::Fractal& fractal,
                                                     std::string_view needer) {
  auto recurrence = catalogue::recurrence_of(fractal);
  if (!recurrence->can_be_perturbed())
    throw InputError(fmt::format(
        "{} needs a formula with a few variables, that reads neither the screen nor rand", needer));
  return std::make_shared<ExactProgram>(std::make_shared<passes::Perturbation>(std::move(recurrence), false));
}

FormulaTracer::FormulaTracer(const ExactProgram& program, const BigComplex& point)
    : orbit_(program, point),
      recurrence_(*program.perturbation->recurrence),
      lineariser_(program, false),
      rows_(2 * program.perturbation->row_slots() * ELEMENT_WORDS),
      scratch_(WideComplex(), 64) {
  for (std::size_t slot = 0; slot < program.perturbation->fixed.size(); ++slot)
    append_stored(orbit_.fixed(slot), fixed_);
  for (std::size_t index = 0; index < program.perturbation->variables(); ++index)
    changes_.push_back(matrix_of(orbit_.first_change(index, 0), orbit_.first_change(index, 1)));
  earlier_changes_ = changes_;
  note_row();
}

void FormulaTracer::start_at_anchor(std::size_t phase) {
  orbit_.start_at_anchor(phase);
  restarts_changes_ = !recurrence_.loop_reads_point;
  if (restarts_changes_) std::ranges::fill(changes_, WideMatrix());
  note_row();
}

void FormulaTracer::note_row() {
  const std::size_t words = rows_.size() / 2;
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(words));
  for (std::size_t slot = 0; slot < (steps_ > 0 ? orbit_.stored_slots() : changes_.size()); ++slot)
    append_stored(orbit_.stored(slot), rows_);
  rows_.resize(2 * words);
  const Parts anchor = orbit_.anchor(0);
  if (mpfr_zero_p(anchor[0]->get()) && mpfr_zero_p(anchor[1]->get())) {
    z_ = stored_value(row().data());
    return;
  }
  mpfr_sub(scratch_.re.get(), orbit_.variable(0)[0]->get(), anchor[0]->get(), MPFR_RNDN);
  mpfr_sub(scratch_.im.get(), orbit_.variable(0)[1]->get(), anchor[1]->get(), MPFR_RNDN);
  std::array<double, 2> digits{};
  const int unit = round_together<2>({&scratch_.re, &scratch_.im}, digits);
  z_ = {digits[0], digits[1], unit};
}

void FormulaTracer::step() {
  const std::size_t phase = next_phase();
  orbit_.step();
  ++steps_;
  note_row();
  has_escaped_ = recurrence_.is_lines ? row()[0] * row()[0] + row()[1] * row()[1] >
                                            recurrence_.power_map->lines.escape_norm(next_phase())
                                      : !orbit_.has_passed_test();
  const double* const linear = lineariser_.step_from(rows_.data(), fixed_.data(), phase);
  changes_.swap(earlier_changes_);
  const std::size_t variables = changes_.size();
  const auto block = [&](std::size_t row, std::size_t column) {
    return block_of(linear, {variables}, row * (variables + 1) + column);
  };
  step_jacobian_ = block(0, 0);
  for (std::size_t row = 0; row < variables; ++row) {
    changes_[row] = (row == 0 ? step_jacobian_ : block(row, 0)) * earlier_changes_[0];
    for (std::size_t column = 1; column < variables; ++column)
      changes_[row] = changes_[row] + block(row, column) * earlier_changes_[column];
    if (recurrence_.loop_reads_point) changes_[row] = changes_[row] + block(row, variables);
  }
  if (std::exchange(restarts_changes_, false)) changes_.front() = WideMatrix::identity();
}

}  // namespace mandelscope::deep
