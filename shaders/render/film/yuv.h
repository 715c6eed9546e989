// From 8-bit sRGB, red in the lowest byte, to BT.709's limited-range Y'CbCr. Valid GLSL and C++. It is all in
// integers, so that a frame that was saved as a picture gives the same bytes on any device.

uint luma_of(uint pixel) {
  return (11966u * (pixel & 255u) + 40254u * (pixel >> 8 & 255u) + 4064u * (pixel >> 16 & 255u) + 0x108000u) >> 16;
}

// Red, green and blue of two pixels, in ten bits each.
uint pair_sum(uint upper, uint lower) {
  return (upper & 255u) + (lower & 255u) + (((upper & 0xff00u) + (lower & 0xff00u)) << 2) +
         (((upper & 0xff0000u) + (lower & 0xff0000u)) << 4);
}

int weighted_part(uint left, uint middle, uint right, int shift) {
  return int((left >> shift & 1023u) + 2u * (middle >> shift & 1023u) + (right >> shift & 1023u));
}

// Cb in the lowest byte and Cr in the next, from the pair_sums of three columns. Decoders expect chroma on the
// even columns, between two rows.
uint chroma_of(uint left, uint middle, uint right) {
  int red = weighted_part(left, middle, right, 0);
  int green = weighted_part(left, middle, right, 10);
  int blue = weighted_part(left, middle, right, 20);
  int cb = (28784 * blue - 6596 * red - 22188 * green + 0x4040000) >> 19;
  int cr = (28784 * red - 26145 * green - 2639 * blue + 0x4040000) >> 19;
  return uint(cb | cr << 8);
}
