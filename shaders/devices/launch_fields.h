// What one launch is to do: the fields of Launch. Included inside that struct, by the kernels and by
// the host. Only scalars after the rules, the widest first, so that all three languages lay them out alike.

TallyRules rules;
WarpRules warp;

// The sample at p pixels from the picture's middle is origin + p.x * right + p.y * down.
real origin_re;
real origin_im;
real right_re;
real right_im;
real down_re;
real down_im;
real to_middle_x;
real to_middle_y;
real julia_re;
real julia_im;
real reference_x;  // its point, counted from the cardioid's cusp
real reference_y;
real cycle_tolerance;
float polar_step;  // between the columns of an exponential map, in radians, or 0
int exponent;  // of the units above, for perturbation
int region_x;  // the grid's place in the picture
int region_y;
uint scatter;
uint width;  // of the grid
uint height;

// The launch starts a lattice of samples, unless `queued` is set.
uint lattice_x;
uint lattice_y;
uint columns;
uint rows;
uint stride;
// Then it resumes that many from the ring of unfinished samples.
uint queued;
uint spread;  // one thread in 2^spread takes one
uint ring_head;
uint ring_mask;

uint flags;
uint budget;  // about the most steps that a sample may take in this launch
uint limit_low;
uint limit_high;
uint first_resumable_low;  // states saved with a lower count belong to another reference
uint first_resumable_high;

uint orbit_start;
uint critical_end;
uint orbit_end;
uint orbit_head;
uint first_link;
int circuit_tolerance_exponent;
uint replay_re_high;  // the constant, as a Replay holds it
uint replay_re_low;
uint replay_im_high;
uint replay_im_low;

// The reference's Cycle.
uint first_cycle_skip;  // its place in `orbit`
uint cycle_skips;
uint cycle_laps;
uint run_first;
uint run_end;
float cycle_re;
float cycle_im;
float cycle_re_rest;  // what those two lose by rounding
float cycle_im_rest;
int cycle_exponent;
int attraction_unit;
float attraction_re;  // of the slope
float attraction_im;
float attraction_bend;
float attraction_level;

// For shaders/formula. The places in its table count elements.
uint state_slots;
uint first_row;
uint first_skip;
uint skip_count;
float log2_floor;

int shift_x;
int shift_y;
uint moved_planes;
