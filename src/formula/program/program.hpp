#pragma once

#include <memory>

#include "formula/passes/perturb.hpp"
#include "formula/routine/builder.hpp"
#include "formula/words.h"

// A formula as the routines that a device's plain loop or perturbed walker calls. shaders/formula/words.h
// names the words and the flags that they have in common.
namespace mandelscope::program {

struct Request {
  routine::NumberType type = routine::NumberType::Float;
  bool is_wide = false;  // of a plain program: whether its numbers carry an exponent
  // Whether samples share a position on the reference, as the lanes of a CPU do. Otherwise they are GPU
  // threads.
  bool has_groups = false;
  bool has_tight_skips = false;  // whether it takes only those skips that keep all the digits of doubles
  bool wants_points = false;     // RESULT_POINT, of each step and of the ending
  bool wants_slopes = false;     // RESULT_SLOPE, of lines that are conformal
  bool wants_gradient = false;

  bool operator==(const Request&) const = default;
};

struct Program {
  Request request;
  int state_words = 0;
  int own_words = 0;
  int result_words = 0;
  int row_slots = 0;    // of a perturbed program's table
  int delta_words = 0;  // of a perturbed program: the first of the state, which RESULT_REBASED replaces

  // Gives the first state, and the own words from OWN_INPUTS on.
  routine::Routine start;
  std::vector<routine::Routine> steps;  // one for each phase
  routine::Routine end;
  // `remember` notes the state that decides the test. `watch` sets FLAG_REPEATS if that state is the same
  // again, and FLAG_IN_RANGE if it is finite.
  routine::Routine remember;
  routine::Routine watch;

  // `round_steps` steps in one routine, from the first phase. Only groups have it, where steps are cheap and
  // give no results. It sets FLAG_GOES_ON only if none of them has ended the orbit or left its range.
  routine::Routine round;
  std::size_t round_steps = 0;

  // The rest is for perturbation. A *fast* step has no exponents, and counts only if it sets FLAG_IN_RANGE.
  std::vector<routine::Routine> fast_steps;
  // For each phase, the LEAF_STEPS fast steps from it to where the next skip may start. Only groups on lines
  // have them, where steps give no results. A stride sets FLAG_GOES_ON only if all count and none has ended
  // or rebased the sample, and FLAG_IS_SMALL as the last does.
  std::vector<routine::Routine> strides;
  routine::Routine to_fast;
  routine::Routine to_wide;
  routine::Routine measure;  // RESULT_LOG2_DELTA and RESULT_LOG2_POINT
  routine::Routine skip;     // it measures too, and sets FLAG_IN_RANGE as a wide step does
  routine::Routine arrive;   // for threads: copies the Ahead row's variables to Here
  // The steps of guarded samples that have left the reference.
  routine::Routine plain_step;
  routine::Routine plain_fast_step;

  bool can_doubt = false;  // whether a sample may end with no result

  // The cost of a step, in products of reals.
  double cost() const;
};

inline bool can_skip(const passes::Perturbation& perturbation) {
  // A skip's size grows with the square of the variables.
  constexpr std::size_t kMaxVariables = 4;
  return perturbation.variables() <= kMaxVariables && perturbation.slopes.empty();
}

// The words of a skip: its radii and steps, an exponent for each block of its matrix, and the blocks'
// entries.
struct SkipLayout {
  std::size_t variables = 1;

  std::size_t blocks() const { return variables * (variables + 1); }
  std::size_t exponent_of(std::size_t block) const { return ELEMENT_WORDS + block; }
  std::size_t entries_of(std::size_t block) const {
    return ELEMENT_WORDS * (1 + (blocks() + ELEMENT_WORDS - 1) / ELEMENT_WORDS + block);
  }
  std::size_t words() const { return entries_of(blocks()); }
};

Program plain_program(const graph::Recurrence& recurrence, const Request& request);
Program perturbed_program(const passes::Perturbation& perturbation, const Request& request);

// A routine that reads the Here and Ahead rows of a step, and gives the words of its skip as results.
routine::Routine linearisation(const passes::Perturbation& perturbation, std::size_t phase, bool with_radii);

}  // namespace mandelscope::program
