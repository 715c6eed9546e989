// How an orbit's table is addressed. Valid GLSL, OpenCL C and C++.
//
// The table keeps every point of the orbit's head, and of its tail only waypoints, from which the points in
// between are replayed. A *position* below `head` is a point's index. From there on each waypoint has
// WAYPOINT_SPAN positions, of which it uses one for itself and one for each point that follows from it.
#define WAYPOINT_SPAN 64u
#define INDEX_AT(position, head) \
  ((position) < (head) ? (position) : (head) + ((position) - (head)) / WAYPOINT_SPAN)
// `head` is a multiple of the span.
#define STEPS_PAST_WAYPOINT(position) ((position) & (WAYPOINT_SPAN - 1u))

// A kept point's link holds the number of points that are replayed from it, and above that one more than the
// index of its first skip, or 0. The top bit marks a point that starts a lap. The table lacks the lap's other
// points: the next one that it keeps is the lap's end, and only the point's skips lead there.
#define LAP_MARK 0x80000000u
#define STARTS_LAP(link) ((link) >= LAP_MARK)
#define REPLAYED_FROM(link) ((link) & (WAYPOINT_SPAN - 1u))
#define HAS_SKIPS(link) ((link) >= WAYPOINT_SPAN)
#define FIRST_SKIP_OF(link) (((link) & ~LAP_MARK) / WAYPOINT_SPAN - 1u)

// No skip is worth looking for from |z| = 2^this on.
#define LARGEST_SKIPPED_EXPONENT (-10)
// The skips from one point are stored together, the longest first. This bit marks the steps of the last.
#define SHORTEST_SKIP 0x80000000u
