// The records that the iteration kernels read and write.

#include "common/sample.h"
#include "iterate/layout.h"

struct Launch {
#include "iterate/launch_fields.h"
};

// Where a stopped sample goes on from. 16 bytes in either precision.
struct SavedPoint {
  real re;
  real im;
#ifndef DOUBLES
  int exponent;
  uint position;
#endif
};
