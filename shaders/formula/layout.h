// A FormulaTable on a device, all in the orbit's buffer. Valid GLSL, OpenCL C and C++.
//
// It starts with four words for each line: the position of its orbit of zero, the index of the first skip, and
// how many skips there are. An operand is two floats and then their units, which are 0 unless the part is below
// 2^TINY_EXPONENT: then the float is about that small, so code that ignores the unit sees next to nothing.
// At a last point the first unit is stored as 1 - unit.
#define TABLE_HEADER 32u

// A skip is four elements: log2 of the radii for z and c, and the steps; the exponents of a and b; a; b.
#define SKIP_ELEMENTS 4u
