// What the host, the kernels and a formula's routine agree on. Valid GLSL, OpenCL C and C++.

// A cell holds the low 32 bits of three counts, one for each band of orbit lengths, and then their carries.
#define BANDS 3u
#define CELL_WORDS 4u
#define CARRY_BITS 10u

// The rules of a stage: numbers that are the same for all its chains. They are also the routine's View bank.
// A window is two affine forms of z, in three words each, that are both within 1 of zero inside it.
#define RULE_WINDOW 0
#define RULE_INNER_WINDOW 6
#define WINDOW_WORDS 6
#define RULE_CHAINS 12
#define RULE_SEED 13
#define RULE_DURATION 14  // on a chain's clock
#define RULE_OVERHEAD 15  // what a proposal adds to that clock besides its steps
#define RULE_LIMITS 16    // one for each band
#define RULE_LIMIT 18
#define RULE_IS_BOUNDED 19
#define RULE_SKIPS_BULBS 20
#define RULE_DOMAIN_RE 21  // the square that c is uniform in
#define RULE_DOMAIN_IM 22
#define RULE_DOMAIN_REACH 23
#define RULE_STRIDE 24  // the farthest that a stride moves an orbit's steadiest hit
#define RULE_ROUNDING 25  // the spacing of the number type near the view
#define RULE_ROUNDING_IN_PIXELS 26
#define RULE_WEIGHTS 27  // one for each half of the chains
// The picture's pixel is ACROSS and DOWN of z - CENTRE, which are affine forms too.
#define RULE_CENTRE_RE 29
#define RULE_CENTRE_IM 30
#define RULE_ACROSS 31
#define RULE_DOWN 34
#define RULE_PICTURE_WIDTH 37
#define RULE_PICTURE_HEIGHT 38
#define RULE_SLAB_X 39
#define RULE_SLAB_Y 40
#define RULE_SLAB_WIDTH 41
#define RULE_SLAB_HEIGHT 42
#define RULE_PROBE_SHIFT 43
#define RULE_PROBE_COLUMNS 44
#define RULE_PROBES 45
#define RULE_SURVEY_COLUMNS 46
#define RULE_SURVEY_ROWS 47
#define RULE_SURVEY_SHIFT 48  // the survey takes one orbit in 2^this
#define RULE_UNIFORM_STAY 49  // what a uniform c adds to the clock
#define RULES 50

// The gauges are cells too: the progress of a stage, the probes of each half, and the survey. The progress has the
// number of finished chains, and then the effort of all rounds.
#define EFFORT_BAND 1u
#define EFFORT_UNIT 64.0f  // in steps
#define FIRST_PROBE 1u

// The routine's Own bank.
#define WALK_RE 0
#define WALK_IM 1
#define WALK_STOP 2
#define WALK_WEIGHT 3  // above 0 where the orbit is being plotted
#define WALK_OWN_WORDS 4
// The routine's State bank, before the formula's variables. With no steps, it starts the orbit.
#define WALK_STEPS 0
#define WALK_HITS 1
#define WALK_INNER_HITS 2
#define WALK_SLOPE 3  // the least |dz/dc|^2 of the hits
#define WALK_HIT_RE 4
#define WALK_HIT_IM 5
#define WALK_HITS_END 6  // no hit comes after so many steps
#define WALK_PERIOD 7    // the steps in which the orbit has come back to where it was, or 0
#define WALK_STATE_WORDS 8
// The routine's Result bank has the point of each step. The real part is WALK_MISS unless the point is a hit.
#define WALK_POINT_WORDS 2
#define WALK_MISS 1e30f
// The routine's flags.
#define WALK_HAS_ENDED 0
#define WALK_PLOTS 1
