// The result for one point, as every kernel and the host lay it out. Valid GLSL, OpenCL C and C++.
//
// `low` is the low 32 bits of the iteration count. `high` holds, from the top: the kind (2 bits), the rest of
// the count (8 bits) and the detail (22 bits). An escaped point's detail is log2(ln |z|) in fixed point.
// A stopped point's is SAMPLE_RESUMABLE if its state was saved. A pending point's is SAMPLE_DOUBTFUL if it was
// tried, and the result could not be trusted.
struct PackedSample {
  uint low;
  uint high;
};

#define SAMPLE_PENDING 0u   // not started
#define SAMPLE_ESCAPED 1u   // passed the escape radius after `count` steps
#define SAMPLE_STOPPED 2u   // still inside after `count` steps: at the limit, or waiting for its next slice
#define SAMPLE_INTERIOR 3u  // known never to escape

#define SAMPLE_KIND_SHIFT 30
#define SAMPLE_DETAIL_BITS 22
#define SAMPLE_DETAIL_MASK 0x3fffffu
#define SAMPLE_DETAIL_UNIT 524288.0f
#define SAMPLE_RESUMABLE 1u
#define SAMPLE_DOUBTFUL 1u
// An escape value is at most this far from its count of steps, so that an int holds the difference.
#define LARGEST_EXCESS 1e9f

#define ESCAPE_NORM 65536.0f
// ln |z| = log2(norm) * ln(2) / 2.
#define SAMPLE_DETAIL_OF_NORM(log2, norm) (log2(log2(norm) * 0.34657359f) * SAMPLE_DETAIL_UNIT)

#define SAMPLE_KIND(packed_sample) ((packed_sample).high >> SAMPLE_KIND_SHIFT)
#define SAMPLE_COUNT_HIGH(packed_sample) (((packed_sample).high >> SAMPLE_DETAIL_BITS) & 0xffu)
#define SAMPLE_DETAIL(packed_sample) ((packed_sample).high & SAMPLE_DETAIL_MASK)
#define SAMPLE_HIGH_WORD(kind, count_high, detail) \
  (((kind) << SAMPLE_KIND_SHIFT) | ((count_high) << SAMPLE_DETAIL_BITS) | (detail))
