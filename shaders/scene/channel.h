// What can be measured of an orbit beside its escape value. Valid GLSL, OpenCL C and C++.
//
// A grid keeps its channels as *planes* of floats, one value for each sample: that of sample i in plane p is
// at p * samples + i. A channel has a bit here for each of its planes, and the planes of the channels that are
// wanted follow each other in the order of their bits. Values are finite, and mean nothing until their sample
// is final. Where a channel does not apply to a final sample, it is 0.

// Escaped. What to add to the sample's count, to get the step after which |z| first passed the escape radius.
#define CHANNEL_COUNT 0x1u
// Escaped. The x (right) and y (down) of a vector that points away from the set. Its length is the distance
// estimate |z|^2 ln |z| / |J^T z| in the task's pixels, kept from 2^-60 to 2^60.
#define CHANNEL_DISTANCE 0x6u
// Escaped, from 0 to 1. Means of the orbit's terms, in which the older weigh less. Both are smooth across the
// bands of the count, and mostly within 0.2 of 1/2.
#define CHANNEL_STRIPE 0x8u
#define CHANNEL_TRIANGLE 0x10u
// Escaped, and the others too if the trap does not fade. The orbit's least distance from the trap, in the
// plane's units: from 0 up, and mostly below 1/2.
#define CHANNEL_TRAP 0x20u
// Escaped. The angle of the last z, anticlockwise from the real axis, in turns from 0 to 1.
#define CHANNEL_ANGLE 0x40u
// All. The atom domain: the step, from 1, after which z was nearest to zero. Exact up to 2^24.
#define CHANNEL_ATOM 0x80u
// Not escaped. The period of the cycle that the orbit has settled on, or 0 if it has not yet.
#define CHANNEL_PERIOD 0x100u
// Not escaped. The real and imaginary part of that cycle's multiplier, in the unit disc; 0 with no period.
#define CHANNEL_MULTIPLIER 0x600u
// Escaped, and the others too for a least that does not fade. The statistic of each of a look's layers, from the
// bottom up. A layer reads its own only if that is typed, or differs from the first of its kind. Those
// that no layer has hold the statistics of masks, from the last down.
#define CHANNEL_LAYER1 0x800u
#define CHANNEL_LAYER2 0x1000u
#define CHANNEL_LAYER3 0x2000u
#define CHANNEL_LAYER4 0x4000u
#define CHANNEL_LAYER5 0x8000u
#define CHANNEL_LAYER6 0x10000u
#define CHANNEL_LAYER7 0x20000u
#define CHANNEL_LAYER8 0x40000u
#define CHANNEL_LAYERS 0x7f800u  // all eight
