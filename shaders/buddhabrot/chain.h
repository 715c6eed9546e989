// One Metropolis-Hastings chain on c: which orbit it wants next, and what it counts. docs/buddhabrot.md has the
// mathematics. Valid GLSL, OpenCL C and C++.
//
// Whoever includes it walks the orbits, and supplies IS_UNIFORM, NARROWS, add_to_cell, add_to_gauge, and a rule as
// each type: RULE, RULE_FLOAT and RULE_UINT.

#define TASK_FIRST 0u     // measuring the orbit that the chain starts from
#define TASK_PROPOSAL 1u  // measuring the one that it may move to
#define TASK_REPLAY 2u    // plotting the one that it is at
#define TASK_DONE 3u

// This many of 256 proposals are leaps, whose lengths do not depend on the orbit.
#define LEAPS 26u
#define LEAP_OCTAVES 16.0f
// The others are strides, over a range of octaves.
#define STRIDE_OCTAVES (NARROWS ? 4.0f : 5.0f)
#define LEAST_STRIDE_ROUNDINGS 16.0f
// A step that is plotted costs about as much as this many that are not.
#define REPLAY_EFFORT 8.0f
// The greatest weight: the sum of a few such stays within 32 bits.
#define MOST_WEIGHT 1e9f

// What the routine has found out about an orbit. A hit is one of its points in the window.
STRUCT(Orbit) {
  real hit_re;  // the last
  real hit_im;
  float steps;
  float hits;
  float inner_hits;
  float slope;
  float hits_end;
  float period;
};

// clang-format off
#define EACH_OF_CHAIN(REAL, FLOAT, UINT)                                                                    \
  /* Where it goes on from in the next stage, and the weight of that. The host reads these first three. */ \
  REAL(pick_re) REAL(pick_im) FLOAT(pick_weight)                                                            \
  UINT(task) UINT(dice) UINT(dice_step) UINT(half_index) FLOAT(clock_time) FLOAT(effort)                                  \
  /* Where it is. Its worth is the target density, and 0 if the orbit does not count. */                    \
  REAL(re) REAL(im) FLOAT(worth)                                                                            \
  REAL(here.hit_re) REAL(here.hit_im) FLOAT(here.steps) FLOAT(here.hits) FLOAT(here.inner_hits)             \
  FLOAT(here.slope) FLOAT(here.hits_end) FLOAT(here.period)                                                 \
  /* The orbit that it wants walked, from which step to which. */                                           \
  REAL(walk_re) REAL(walk_im) FLOAT(first_step) FLOAT(last_step) FLOAT(move)                                \
  /* How its hits are plotted. */                                                                           \
  FLOAT(weight) FLOAT(periods) FLOAT(dither_across) FLOAT(dither_down) UINT(is_surveyed)
// clang-format on

STRUCT(Chain) {
  real pick_re;
  real pick_im;
  real re;
  real im;
  real walk_re;
  real walk_im;
  Orbit here;
  float pick_weight;
  float clock_time;
  float effort;  // about what it has cost so far, in steps
  float worth;
  float first_step;
  float last_step;
  float move;  // the proposal's length, or 0 for a leap
  float weight;
  float periods;
  float dither_across;
  float dither_down;
  uint task;
  uint dice;
  uint dice_step;
  uint half_index;
  uint is_surveyed;
};

// MurmurHash3's finaliser.
FUNCTION uint scrambled(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

// Each chain has an odd step of its own, so no two share a sequence.
#define ROLL(chain) scrambled((chain).dice += (chain).dice_step)

// Random bits as a number from 0 to 1.
FUNCTION float share_of(uint bits) {
  return AS(float, AS(int, bits >> 8)) * (1.0f / 16777216.0f);
}

// The low 16 bits as a number from -1 to 1.
FUNCTION float offset_of(uint bits) {
  return (AS(float, AS(int, bits & 0xffffu)) - 32767.5f) * (1.0f / 32768.0f);
}

FUNCTION float duration_of(LAUNCH_PARAMETERS, Orbit walked) {
  return walked.steps + RULE_FLOAT(RULE_OVERHEAD);
}

// An orbit's worth. The variance for a given time is least where orbits are taken in proportion to this.
FUNCTION float worth_of(LAUNCH_PARAMETERS, Orbit walked, float hits) {
  return sqrt(hits / duration_of(LAUNCH_ARGUMENTS, walked));
}

FUNCTION float longest_stride(LAUNCH_PARAMETERS, Orbit walked) {
  float stride = RULE_FLOAT(RULE_STRIDE) / sqrt(GREATEST(walked.slope, 1.0f));
  return GREATEST(stride, LEAST_STRIDE_ROUNDINGS * RULE_FLOAT(RULE_ROUNDING));
}

// A place moved by that much, and mirrored back between 0 and `side`.
FUNCTION float dithered(float place, float dither, float side) {
  place = ABS(place + dither);
  place = ABS(side - ABS(side - place));
  return LEAST(place, side * (1.0f - 1.0f / 16777216.0f));
}

FUNCTION void plot(LAUNCH_PARAMETERS, Chain chain, real re, real im, float steps) {
  float right = AS(float, EXACT_DIFFERENCE(re, RULE(RULE_CENTRE_RE)));
  float up = AS(float, EXACT_DIFFERENCE(im, RULE(RULE_CENTRE_IM)));
  float across = RULE_FLOAT(RULE_ACROSS) * right + RULE_FLOAT(RULE_ACROSS + 1) * up + RULE_FLOAT(RULE_ACROSS + 2);
  float down = RULE_FLOAT(RULE_DOWN) * right + RULE_FLOAT(RULE_DOWN + 1) * up + RULE_FLOAT(RULE_DOWN + 2);
  float width = RULE_FLOAT(RULE_PICTURE_WIDTH);
  float height = RULE_FLOAT(RULE_PICTURE_HEIGHT);
  if (!(across >= 0.0f && across < width && down >= 0.0f && down < height)) return;
  if (!IS_UNIFORM) {
    across = dithered(across, chain.dither_across, width);
    down = dithered(down, chain.dither_down, height);
  }

// An orbit that escapes is in the first band whose limit it escapes within. A bounded one passes through all.
  float measure = RULE_FLOAT(RULE_IS_BOUNDED) != 0.0f ? steps : chain.here.steps + 1.0f;
  uint band = (measure > RULE_FLOAT(RULE_LIMITS) ? 1u : 0u) + (measure > RULE_FLOAT(RULE_LIMITS + 1) ? 1u : 0u);
  uint weight = AS(uint, AS(int, LEAST(chain.weight * chain.periods, MOST_WEIGHT)));
  uint x = AS(uint, AS(int, across));
  uint y = AS(uint, AS(int, down));
  uint slab_x = x - RULE_UINT(RULE_SLAB_X);
  uint slab_y = y - RULE_UINT(RULE_SLAB_Y);
  if (slab_x < RULE_UINT(RULE_SLAB_WIDTH) && slab_y < RULE_UINT(RULE_SLAB_HEIGHT))
    add_to_cell(LAUNCH_ARGUMENTS, slab_y * RULE_UINT(RULE_SLAB_WIDTH) + slab_x, band, weight);

  uint shift = RULE_UINT(RULE_PROBE_SHIFT);
  if (((x | y) & ((1u << shift) - 1u)) == 0u) {
    uint probe = (y >> shift) * RULE_UINT(RULE_PROBE_COLUMNS) + (x >> shift);
    add_to_gauge(LAUNCH_ARGUMENTS, FIRST_PROBE + chain.half_index * RULE_UINT(RULE_PROBES) + probe, band, weight);
  }
  if (chain.is_surveyed == 0u) return;
  uint columns = RULE_UINT(RULE_SURVEY_COLUMNS);
  uint column = min(AS(uint, AS(int, across * RULE_FLOAT(RULE_SURVEY_COLUMNS) / width)), columns - 1u);
  uint row = min(AS(uint, AS(int, down * RULE_FLOAT(RULE_SURVEY_ROWS) / height)), RULE_UINT(RULE_SURVEY_ROWS) - 1u);
  weight = AS(uint, AS(int, LEAST(chain.weight * chain.periods * AS(float, 1u << RULE_UINT(RULE_SURVEY_SHIFT)), MOST_WEIGHT)));
  add_to_gauge(LAUNCH_ARGUMENTS, FIRST_PROBE + 2u * RULE_UINT(RULE_PROBES) + row * columns + column, band, weight);
}

FUNCTION bool is_in_bulbs(real re, real im) {
  real from_cusp = re - AS(real, 0.25f);
  real norm = from_cusp * from_cusp + im * im;
  real from_disc = re + AS(real, 1.0f);
  return norm * (norm + from_cusp) < AS(real, 0.25f) * im * im || from_disc * from_disc + im * im < AS(real, 0.0625f);
}

// Asks for the orbit of c to be measured. An orbit that is known not to count gets no steps.
FUNCTION Chain measuring(LAUNCH_PARAMETERS, Chain chain, uint task, real re, real im) {
  bool is_in_domain = IS_UNIFORM || GREATEST(ABS(re - RULE(RULE_DOMAIN_RE)), ABS(im - RULE(RULE_DOMAIN_IM))) <= RULE(RULE_DOMAIN_REACH);
  bool may_count = is_in_domain && !(RULE_FLOAT(RULE_SKIPS_BULBS) != 0.0f && is_in_bulbs(re, im));
  chain.task = task;
  chain.walk_re = re;
  chain.walk_im = im;
  chain.first_step = 0.0f;
  chain.last_step = may_count ? RULE_FLOAT(RULE_LIMIT) : 0.0f;
  chain.weight = 0.0f;
  return chain;
}

FUNCTION Chain proposing(LAUNCH_PARAMETERS, Chain chain) {
  uint first = ROLL(chain);
  uint second = ROLL(chain);
  if (IS_UNIFORM) {
    real unit = RULE(RULE_DOMAIN_REACH) * AS(real, 1.0f / 2147483648.0f);
    return measuring(LAUNCH_ARGUMENTS, chain, TASK_PROPOSAL, RULE(RULE_DOMAIN_RE) + AS(real, AS(int, first)) * unit,
                     RULE(RULE_DOMAIN_IM) + AS(real, AS(int, second)) * unit);
  }
  // Lengths are uniform in their logarithm, and each direction is as likely as its opposite.
  bool leaps = (second & 0xffu) < LEAPS;
  float longest = leaps ? RULE_FLOAT(RULE_DOMAIN_REACH) : longest_stride(LAUNCH_ARGUMENTS, chain.here);
  float move = longest * exp2(-share_of(second) * (leaps ? LEAP_OCTAVES : STRIDE_OCTAVES));
  float right = offset_of(first);
  float up = offset_of(first >> 16);
  float scale = move / GREATEST(ABS(right), ABS(up));
  chain.move = leaps ? 0.0f : move;
  return measuring(LAUNCH_ARGUMENTS, chain, TASK_PROPOSAL, chain.re + AS(real, right * scale), chain.im + AS(real, up * scale));
}

// Starts a chain. Its pick must be set, unless c is uniform.
FUNCTION Chain started(LAUNCH_PARAMETERS, Chain chain, uint index) {
  uint seed = scrambled(RULE_UINT(RULE_SEED));
  chain.dice = scrambled(scrambled(index) + seed);
  chain.dice_step = scrambled(scrambled(index + 0x9e3779b9u) ^ seed) | 1u;
  chain.half_index = 2u * index < RULE_UINT(RULE_CHAINS) ? 0u : 1u;
  chain.pick_weight = 0.0f;
  chain.clock_time = 0.0f;
  chain.effort = 0.0f;
  chain.worth = 0.0f;
  if (IS_UNIFORM) return proposing(LAUNCH_ARGUMENTS, chain);
  return measuring(LAUNCH_ARGUMENTS, chain, TASK_FIRST, chain.pick_re, chain.pick_im);
}

// Moves to the orbit that was measured, or stays, and lets the time of that stay pass.
FUNCTION Chain decided(LAUNCH_PARAMETERS, Chain chain, Orbit walked) {
  bool has_escaped = walked.steps < chain.last_step && walked.period == 0.0f;
  bool counts = chain.last_step > 0.0f && has_escaped != (RULE_FLOAT(RULE_IS_BOUNDED) != 0.0f);
  float worth = counts && (NARROWS || walked.hits > 0.0f) ? 1.0f : 0.0f;
  bool moves = true;
  float chance = 1.0f;
  if (!IS_UNIFORM) {
    worth = counts ? worth_of(LAUNCH_ARGUMENTS, walked, walked.hits) : 0.0f;
    chance = share_of(ROLL(chain));
    // The move back must be one that could be proposed, and then it is just as likely as this one.
    float longest = longest_stride(LAUNCH_ARGUMENTS, walked);
    bool can_return = chain.move == 0.0f || (chain.move <= longest && chain.move >= longest * exp2(-STRIDE_OCTAVES));
    moves = chain.task == TASK_FIRST || (can_return && chance * chain.worth < worth);
  }
  if (moves) {
    chain.re = chain.walk_re;
    chain.im = chain.walk_im;
    chain.here = walked;
    chain.worth = worth;
  }
  float stay = IS_UNIFORM ? RULE_FLOAT(RULE_UNIFORM_STAY) : duration_of(LAUNCH_ARGUMENTS, chain.here);
  // A stage begins at a random moment of the first stay.
  chain.clock_time += chain.task == TASK_FIRST ? floor(chance * stay) + 1.0f : stay;
  return chain;
}

// Keeps one of the stage's orbits, each in proportion to its weight in the next stage.
FUNCTION Chain picked(LAUNCH_PARAMETERS, Chain chain) {
  if (chain.here.inner_hits == 0.0f) return chain;
  float weight = worth_of(LAUNCH_ARGUMENTS, chain.here, chain.here.inner_hits) *
                 duration_of(LAUNCH_ARGUMENTS, chain.here) / chain.worth;
  chain.pick_weight += weight;
  if (share_of(ROLL(chain)) * chain.pick_weight <= weight) {
    chain.pick_re = chain.re;
    chain.pick_im = chain.im;
  }
  return chain;
}

// Random bits as a number from -2 to 2, mostly near 0.
FUNCTION float bell_of(uint bits) {
  return offset_of(bits) + offset_of(bits >> 16);
}

// Gives the chain's orbit a whole weight, which is right on average, and a dither.
FUNCTION Chain weighed(LAUNCH_PARAMETERS, Chain chain) {
  uint bits = ROLL(chain);
  chain.is_surveyed = (bits & ((1u << RULE_UINT(RULE_SURVEY_SHIFT)) - 1u)) == 0u ? 1u : 0u;
  chain.periods = 1.0f;
  chain.weight = 1.0f;
  if (IS_UNIFORM) return chain;
  float weight = chain.half_index == 0u ? RULE_FLOAT(RULE_WEIGHTS) : RULE_FLOAT(RULE_WEIGHTS + 1);
  chain.weight = AS(float, AS(int, LEAST(weight / chain.worth + share_of(bits), MOST_WEIGHT)));

  // A hit is no surer than the rounding of c makes it. Spreading it that far hides the lattice of the numbers, and
  // the spot of a chain that has no neighbour to move to. An orbit with many hits lingers at a place of its own.
  float doubt = 0.5f * RULE_FLOAT(RULE_ROUNDING_IN_PIXELS) * sqrt(GREATEST(chain.here.slope, 1.0f));
  float share = 1.0f / (chain.here.hits * chain.here.hits);
  chain.dither_across = bell_of(ROLL(chain)) * LEAST(doubt, GREATEST(share * RULE_FLOAT(RULE_PICTURE_WIDTH), 1.0f));
  chain.dither_down = bell_of(ROLL(chain)) * LEAST(doubt, GREATEST(share * RULE_FLOAT(RULE_PICTURE_HEIGHT), 1.0f));
  return chain;
}

// A bounded orbit that has settled on a cycle is plotted once for all the whole periods that fit in a band.
FUNCTION Chain next_period(LAUNCH_PARAMETERS, Chain chain) {
  float steps = chain.last_step;
  float band_end = steps < RULE_FLOAT(RULE_LIMITS)       ? RULE_FLOAT(RULE_LIMITS)
                   : steps < RULE_FLOAT(RULE_LIMITS + 1) ? RULE_FLOAT(RULE_LIMITS + 1)
                                                         : RULE_FLOAT(RULE_LIMIT);
  chain.periods = GREATEST(floor((band_end - steps + 0.5f) / chain.here.period), 1.0f);
  chain.first_step = steps + (chain.periods - 1.0f) * chain.here.period;
  chain.last_step = LEAST(chain.first_step + chain.here.period, RULE_FLOAT(RULE_LIMIT));
  return chain;
}

// Goes on once the walk that the chain asked for has ended. Unless the chain is done, it then asks for another.
FUNCTION Chain after_walk(LAUNCH_PARAMETERS, Chain chain, Orbit walked) {
  chain.effort += RULE_FLOAT(RULE_UNIFORM_STAY) +
                  (walked.steps - chain.first_step) * (chain.task == TASK_REPLAY ? REPLAY_EFFORT : 1.0f);
  if (chain.task == TASK_REPLAY) {
    if (chain.here.period > 0.0f && chain.last_step < RULE_FLOAT(RULE_LIMIT)) return next_period(LAUNCH_ARGUMENTS, chain);
  } else {
    chain = decided(LAUNCH_ARGUMENTS, chain, walked);
    if (chain.clock_time > RULE_FLOAT(RULE_DURATION)) {
      chain.task = TASK_DONE;
      if (NARROWS) return chain;
      add_to_gauge(LAUNCH_ARGUMENTS, 0u, EFFORT_BAND, AS(uint, chain.effort / EFFORT_UNIT));
      chain.pick_re = chain.re;
      chain.pick_im = chain.im;
      return chain;
    }
    if (chain.worth > 0.0f && NARROWS) chain = picked(LAUNCH_ARGUMENTS, chain);
    if (chain.worth > 0.0f && !NARROWS) {
      chain = weighed(LAUNCH_ARGUMENTS, chain);
      if (chain.here.hits == 1.0f && RULE_FLOAT(RULE_IS_BOUNDED) == 0.0f) {
        plot(LAUNCH_ARGUMENTS, chain, chain.here.hit_re, chain.here.hit_im, 0.0f);
      } else if (chain.weight > 0.0f) {
        chain.task = TASK_REPLAY;
        chain.walk_re = chain.re;
        chain.walk_im = chain.im;
        chain.last_step = chain.here.period > 0.0f ? chain.here.steps : chain.here.hits_end;
        return chain;
      }
    }
  }
  return proposing(LAUNCH_ARGUMENTS, chain);
}
