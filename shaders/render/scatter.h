// Where in its pixel a scattered sample lies. Valid GLSL, OpenCL C and C++.
//
// A grid's `scatter` is a place in a pixel: 16 bits across, then 16 bits down. Each pixel flips its own choice of
// those bits. That leaves no lattice for fine lines to beat against, while places that divide one pixel evenly
// among them still divide every pixel evenly. A scatter of 0 means the pixel's centre, everywhere.

// Declares the place of pixel (x, y) of the whole picture. All three arguments are of type uint.
#define SCATTERED_PLACE(place, scatter, x, y)            \
  uint place = (x)*0x9e3779b1u + (y)*0x85ebca77u;        \
  place = (place ^ (place >> 15)) * 0x2c1b3c6du;         \
  place = (place ^ (place >> 13)) * 0x297a2d39u;         \
  place = place ^ (place >> 16) ^ (scatter);

// A scattered sample's place, in pixels from the centre. `as_real` converts a uint.
#define PLACE_ACROSS(as_real, place) ((as_real((place) >> 16) - 32767.5f) * (1.0f / 65536.0f))
#define PLACE_DOWN(as_real, place) ((as_real((place)&0xffffu) - 32767.5f) * (1.0f / 65536.0f))
