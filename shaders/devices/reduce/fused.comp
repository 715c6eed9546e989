// All statistics of the finite values in one pass. Sums are of distances from one of the values, so that
// they stay accurate when the values lie close together far from zero.
#include "devices/reduce/special.glsl"

#define PADDING (-INFINITY)

struct Partial {
  float least;
  float greatest;
  float pivot;
  float mean;     // counted from the pivot
  float squares;  // of the distances from the mean
  uint finite;
  uint infinite;
};
#define PARTIAL Partial

// Chan, Golub and LeVeque's update.
Partial merged(Partial a, Partial b) {
  if (a.finite == 0u) {
    b.infinite += a.infinite;
    return b;
  }
  a.infinite += b.infinite;
  if (b.finite == 0u) return a;
  float share = float(b.finite) / float(a.finite + b.finite);
  precise float apart = (b.pivot - a.pivot) + (b.mean - a.mean);
  a.least = min(a.least, b.least);
  a.greatest = max(a.greatest, b.greatest);
  a.mean += apart * share;
  a.squares += b.squares + apart * apart * share * float(a.finite);
  a.finite += b.finite;
  return a;
}

// While a thread walks, `mean` and `squares` are plain sums about the pivot.
Partial own;

uint count_of(bvec4 flags) {
  uvec4 ones = uvec4(flags);
  return ones.x + ones.y + ones.z + ones.w;
}

void take(vec4 four) {
  bvec4 finite = are_finite(four);
  if (!all(finite)) {
    own.infinite += count_of(equal(floatBitsToUint(four), uvec4(INFINITY_BITS)));
    if (!any(finite)) return;
  }
  if (own.finite == 0u) own.pivot = finite.x ? four.x : finite.y ? four.y : finite.z ? four.z : four.w;
  four = mix(vec4(own.pivot), four, finite);
  precise vec4 apart = four - own.pivot;
  own.least = min(own.least, min(min(four.x, four.y), min(four.z, four.w)));
  own.greatest = max(own.greatest, max(max(four.x, four.y), max(four.z, four.w)));
  own.mean += (apart.x + apart.y) + (apart.z + apart.w);
  own.squares += dot(apart, apart);
  own.finite += count_of(finite);
}

#include "devices/reduce/tree.glsl"
#include "devices/reduce/walk.glsl"

void main() {
  own = Partial(LARGEST_FLOAT, -LARGEST_FLOAT, 0.0, 0.0, 0.0, 0u, 0u);
  walk();
  float sum = own.mean;
  own.mean = sum / float(max(own.finite, 1u));
  own.squares = max(own.squares - sum * own.mean, 0.0);
  merge_group(own);
}
