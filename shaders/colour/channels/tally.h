// Keeps a sample's tally as its orbit goes on, in the language of numeric/wide.h. docs/methods.md derives it.
// The including code also defines the types of colour/channels/tally_layout.h, and these:
//   WANTS(bits)                   whether any of those bits is set
//   ACCUMULATOR(slot, own)        that of a statistic, whose StatisticRules are `own`
//   TERM(slot, own, z, u, tally)  the value of its expression at z, whose direction is u
//
// Before each step, `noted` takes the point z that the step starts from, and then `carried` the step's
// derivative. Before a skip, `carried` comes first, and then `skipped_over`.

#include "numeric/wide.h"

// What an accumulator keeps: a mean's weighted total and its weight, or the least or the latest so far.
STRUCT(Gathered) {
  Floats value;
  Floats weight;
};

STRUCT(Atom) {
  Wide nearest;
  Ints found;  // the step of that point
  Ints steps;  // of the next
};

// Watches for the orbit to return to a mark: its point nearest zero, or the last return to that.
STRUCT(Cycle) {
  Wide mark;
  Ints line;  // of the formula, at the mark
  Ints age;   // the steps from the mark to the last point
  Ints steps;
  Ints period;  // 0 unless the mark is a return
  Wide growth;  // the derivative of z by the mark
  Floats multiplier_re;
  Floats multiplier_im;
};

#define DECLARE_GATHERED(slot, bits, name) Gathered name;

STRUCT(Tally) {
  EACH_STATISTIC(DECLARE_GATHERED)
  Floats c_re;
  Floats c_im;
  Floats c_size;
  Atom atom;
  Cycle cycle;
  Wide derivative;  // of z by the sample's point
};

#define START_STATISTIC(slot, bits, name)                                                       \
  tally.name.value = ACCUMULATOR(slot, rules.name) == ACCUMULATE_LEAST ? LEAST_OF_NOTHING : 0.0f; \
  tally.name.weight = 0.0f;

// An empty tally for an orbit whose next z is the sample's point: that of step 0 in a Julia set, and otherwise of
// step 1.
FUNCTION Tally fresh_tally(TallyRules rules, Floats c_re, Floats c_im, Ints first_step) {
  Tally tally;
  EACH_STATISTIC(START_STATISTIC)
  tally.c_re = c_re;
  tally.c_im = c_im;
  tally.c_size = sqrt(NORM(c_re, c_im));
  tally.atom.nearest = wide(1.0f, 0.0f, 64);
  tally.atom.found = first_step;
  tally.atom.steps = first_step;
  tally.cycle.mark = tally.atom.nearest;
  tally.cycle.line = 0;
  tally.cycle.age = 0;
  tally.cycle.steps = 0;
  tally.cycle.period = 0;
  tally.cycle.growth = wide(1.0f, 0.0f, 0);
  tally.cycle.multiplier_re = 0.0f;
  tally.cycle.multiplier_im = 0.0f;
  tally.derivative = wide(1.0f, 0.0f, 0);
  return tally;
}

FUNCTION Gathered with_term(int accumulator, float rate, Gathered gathered, Floats term) {
  if (accumulator == ACCUMULATE_LEAST) {
    gathered.value = min(gathered.value + rate, term);
  } else if (accumulator == ACCUMULATE_LATEST) {
    gathered.value = CHOOSE(0.0f < term, term, gathered.value);
  } else {
    gathered.value = MUL_ADD(gathered.value, rate, term);
    gathered.weight = MUL_ADD(gathered.weight, rate, 1.0f);
  }
  return gathered;
}

// Adds what was gathered over a run of that many steps. A run's weight also tells by how much it makes the older
// terms of a mean decay.
FUNCTION Gathered with_run(int accumulator, float rate, Gathered gathered, Gathered run, int steps) {
  if (accumulator != ACCUMULATE_MEAN) return with_term(accumulator, rate * AS(float, steps), gathered, run.value);
  Floats decay = max(NEG_MUL_ADD(1.0f - rate, run.weight, 1.0f), 0.0f);
  gathered.value = MUL_ADD(gathered.value, decay, run.value);
  gathered.weight = MUL_ADD(gathered.weight, decay, run.weight);
  return gathered;
}

// z / |z|, and 0 at zero. It comes from the digits, so it holds where z is too small for a float.
FUNCTION Wide direction_of(Wide z) {
  Floats inverse = INVERSE_SQRT(NORM(z.re, z.im) + 1e-37f);
  return wide(z.re * inverse, z.im * inverse, 0);
}

FUNCTION Ints count_on(Ints count, Ints steps) {
  return min(count + steps, TALLY_MOST_STEPS);
}

// Whether |z|^2 is below that share of |other|^2.
FUNCTION Bools is_nearer(Wide z, Wide other, float share) {
  z = in_units(z, other.exponent);
  return NORM(z.re, z.im) < share * NORM(other.re, other.im);
}

// `z` is the nearest of that many points, and comes `found` steps after their first.
FUNCTION Atom with_points(Atom atom, Wide z, Ints found, Ints steps) {
  Bools nearer = is_nearer(z, atom.nearest, 1.0f);
  atom.nearest = chosen(nearer, z, atom.nearest);
  atom.found = CHOOSE(nearer, count_on(atom.steps, found), atom.found);
  atom.steps = count_on(atom.steps, steps);
  return atom;
}

// A return is to within 1/32 of the mark's distance from zero. A mark that has waited for half of the orbit was
// part of no cycle, and gives way to any point.
FUNCTION Cycle watched(Cycle cycle, Wide z, int line) {
  cycle.age = count_on(cycle.age, 1);
  cycle.steps = count_on(cycle.steps, 1);
  Wide here = in_units(z, cycle.mark.exponent);
  Floats mark_norm = NORM(cycle.mark.re, cycle.mark.im);
  Bools returns = NORM(here.re - cycle.mark.re, here.im - cycle.mark.im) * 1024.0f <= mark_norm && cycle.line == line;
  Bools moves = returns || NORM(here.re, here.im) < mark_norm || (cycle.steps >> 1) + 8 < cycle.age;
  Wide growth = in_units(cycle.growth, 0);
  cycle.multiplier_re = CHOOSE(returns, growth.re, cycle.multiplier_re);
  cycle.multiplier_im = CHOOSE(returns, growth.im, cycle.multiplier_im);
  cycle.period = CHOOSE(returns, cycle.age, CHOOSE(moves, 0, cycle.period));
  cycle.mark = chosen(moves, z, cycle.mark);
  cycle.growth = chosen(moves, wide(1.0f, 0.0f, 0), cycle.growth);
  cycle.line = CHOOSE(moves, line, cycle.line);
  cycle.age = CHOOSE(moves, 0, cycle.age);
  return cycle;
}

// Whether the orbit has returned, and its next return is not overdue.
FUNCTION Bools has_settled(Cycle cycle) {
  return cycle.age < cycle.period;
}

#define GATHERS(slot, bits, name) (WANTS(bits) && ACCUMULATOR(slot, rules.name) != ACCUMULATE_LAST)
#define NOTE_STATISTIC(slot, bits, name) \
  if (GATHERS(slot, bits, name))         \
    tally.name = with_term(ACCUMULATOR(slot, rules.name), rules.name.rate, tally.name, TERM(slot, rules.name, plain, u, tally));

// z's digits are normalised, or else its exponent is 0. `line` is that of the step from it.
FUNCTION Tally noted(TallyRules rules, Tally tally, Wide z, int line) {
  Wide plain = in_units(z, 0);
  Wide u = direction_of(z);
  EACH_STATISTIC(NOTE_STATISTIC)
  if (WANTS(CHANNEL_ATOM)) tally.atom = with_points(tally.atom, z, 0, 1);
  if (WANTS(TALLY_CYCLE)) tally.cycle = watched(tally.cycle, z, line);
  return tally;
}

// The same number with its larger part in [1, 2). Zero keeps its exponent.
FUNCTION Wide tidied_number(Wide value) {
  Ints shift = exponent_of(value.re, value.im);
  shift = CHOOSE(shift == -127, 0, shift);
  Floats factor = power_of_two(-shift);
  return wide(value.re * factor, value.im * factor, clamp(value.exponent + shift, ZERO_EXPONENT, -ZERO_EXPONENT));
}

FUNCTION Tally tidied(Tally tally) {
  if (WANTS(TALLY_DERIVATIVE)) tally.derivative = tidied_number(tally.derivative);
  if (WANTS(CHANNEL_MULTIPLIER)) tally.cycle.growth = tidied_number(tally.cycle.growth);
  return tally;
}

// Multiplies the cycle's growth by `by_z`, the derivative of a step or a skip by z.
FUNCTION Tally grown(Tally tally, Wide by_z) {
  if (WANTS(CHANNEL_MULTIPLIER)) tally.cycle.growth = product(tally.cycle.growth, by_z);
  return tidied(tally);
}

// The same for z^2 + c, with the derivative by c too.
FUNCTION Tally carried(TallyRules rules, Tally tally, Wide by_z, Wide by_c) {
  if (WANTS(TALLY_DERIVATIVE)) {
    tally.derivative = multiply_add(tally.derivative, by_z, wide(by_c.re, by_c.im, by_c.exponent + rules.c_exponent));
  }
  return grown(tally, by_z);
}

// Both halves of a step of z^2 + c, from a normalised z.
FUNCTION Tally squared(TallyRules rules, Tally tally, Wide z) {
  return carried(rules, noted(rules, tally, z, 0), twice(z), wide(1.0f, 0.0f, 0));
}

// A step of z^2 + c from a z with no exponent. It leaves the digits to drift until they are tidied.
FUNCTION Tally squared_plainly(TallyRules rules, Tally tally, Floats re, Floats im) {
  tally = noted(rules, tally, wide(re, im, 0), 0);
  if (WANTS(TALLY_DERIVATIVE)) {
    Floats one = power_of_two(rules.c_exponent - tally.derivative.exponent);
    COMPLEX_MUL_ADD(Floats, tally.derivative.re, tally.derivative.im, re + re, im + im, one, 0.0f)
  }
  if (WANTS(CHANNEL_MULTIPLIER)) tally.cycle.growth = product(tally.cycle.growth, wide(re + re, im + im, 0));
  return tally;
}

// Carries the derivatives over a skip of z^2 + c: z <- a (1 + q z + s c) z + (b + t c) c.
FUNCTION Tally carried_by_series(TallyRules rules, Tally tally, Wide a, Wide b, Wide q, Wide s, Wide t, Wide z, Wide c) {
  Wide bend = in_units(twice(product(q, z)), 0);
  Wide cross_term = in_units(product(s, c), 0);
  Floats re = bend.re + cross_term.re;
  Floats im = bend.im + cross_term.im;
  COMPLEX_MUL_ADD(Floats, re, im, a.re, a.im, a.re, a.im)
  return carried(rules, tally, wide(re, im, a.exponent), multiply_add(product(a, s), z, multiply_add(twice(t), c, b)));
}

// A return that the reference made during a skip is the sample's too, unless the sample has been nearer zero.
FUNCTION Cycle watched_over(Cycle cycle, Cycle skip, int steps) {
  Bools returns = 0 < skip.period && is_nearer(skip.mark, cycle.mark, 1.125f);
  cycle.mark = chosen(returns, skip.mark, cycle.mark);
  cycle.line = CHOOSE(returns, skip.line, cycle.line);
  cycle.age = CHOOSE(returns, skip.age, count_on(cycle.age, steps));
  cycle.steps = count_on(cycle.steps, steps);
  cycle.period = CHOOSE(returns, skip.period, cycle.period);
  cycle.growth = chosen(returns, skip.growth, cycle.growth);
  cycle.multiplier_re = CHOOSE(returns, skip.multiplier_re, cycle.multiplier_re);
  cycle.multiplier_im = CHOOSE(returns, skip.multiplier_im, cycle.multiplier_im);
  return cycle;
}

#define SKIP_STATISTIC(slot, bits, name) \
  if (GATHERS(slot, bits, name))         \
    tally.name = with_run(ACCUMULATOR(slot, rules.name), rules.name.rate, tally.name, skip.name, steps);

// During a skip the sample is so near to the reference that the tally of the reference's points serves for its own.
FUNCTION Tally skipped_over(TallyRules rules, Tally tally, Tally skip, int steps) {
  EACH_STATISTIC(SKIP_STATISTIC)
  steps = steps < TALLY_MOST_STEPS ? steps : TALLY_MOST_STEPS;
  if (WANTS(CHANNEL_ATOM)) tally.atom = with_points(tally.atom, skip.atom.nearest, skip.atom.found, steps);
  if (WANTS(TALLY_CYCLE)) tally.cycle = watched_over(tally.cycle, skip.cycle, steps);
  return tally;
}
