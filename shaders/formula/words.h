// The words and flags through which a loop talks to a formula's routines. Valid GLSL, OpenCL C and C++.
// A complex number takes three words: its real part, its imaginary part and their exponent.

// Own words: what a loop gives the routines for each sample.
#define OWN_POINT 0  // for the start. Under perturbation it counts from the reference
#define OWN_POINT_IM 1
#define OWN_POINT_EXPONENT 2
#define OWN_COLUMN 3
#define OWN_ROW 4
#define OWN_STEPS 5  // for the end, as is the next
#define OWN_NEXT_PHASE 6
#define OWN_INPUTS 7

// View words: what it gives them for all samples alike.
#define VIEW_RIGHT 0  // from a sample to the next, in two words each
#define VIEW_RIGHT_IM 1
#define VIEW_DOWN 2
#define VIEW_DOWN_IM 3
#define VIEW_EXPONENT 4
#define VIEW_LOG2_FLOOR 5  // of the reference's own roundings
#define VIEW_CYCLE_TOLERANCE 6
#define VIEW_WORDS 7

// The results of a step.
#define RESULT_POINT 0  // z before it, and of the end the last z
#define RESULT_POINT_IM 1
#define RESULT_POINT_EXPONENT 2
#define RESULT_SLOPE 3
#define RESULT_SLOPE_IM 4
#define RESULT_SLOPE_EXPONENT 5
// The deltas if the sample rebases, and after them the values if it leaves the reference.
#define RESULT_REBASED 6
// The results of the `end` routine.
#define RESULT_EXCESS 3  // the escape value less the steps
#define RESULT_SHARE 4
#define RESULT_GRADIENT 5  // per pixel to the right
#define RESULT_GRADIENT_DOWN 6
#define RESULT_WORDS 7
// The results of the `measure` routine.
#define RESULT_LOG2_DELTA 0
#define RESULT_LOG2_POINT 1

// The flags of a step. A wide step sets FLAG_IN_RANGE if the next may be fast.
#define FLAG_GOES_ON 0
#define FLAG_IN_RANGE 1
#define FLAG_MUST_REBASE 2
#define FLAG_MAY_REBASE 3  // whether it can afford to go along with its group
#define FLAG_IS_SMALL 4    // whether a skip may be possible
#define FLAG_IS_DOUBTFUL 5  // also of the end
#define FLAG_MUST_LEAVE 6
#define FLAG_MAY_LEAVE 7
#define FLAG_NEAR_ANCHOR 8  // whether it rebases, rather than leaves, at the end of the orbit
#define FLAGS 9
// In floats, a fast step is in range if it ends with a delta above 2^this, whose square they still hold.
#define LOG2_LEAST_FAST_FLOAT (-50)
// The flags of the `end` and `watch` routines.
#define FLAG_IS_INTERIOR 0
#define FLAG_REPEATS 0

// A reference's table is made of elements. A stored value is one: its two parts, and then their exponents. Those
// are 0 unless the part is beyond 2^STORED_REACH either way, and then the part itself is about that far out. So
// code that ignores the exponents sees next to nothing, or something that it knows to be too large.
#define ELEMENT_WORDS 4u
#define STORED_REACH 80
// The first element of a skip.
#define SKIP_LOG2_DELTA_RADIUS 0
#define SKIP_LOG2_POINT_RADIUS 1
#define SKIP_STEPS 2
