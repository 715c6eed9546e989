// A warp as numbers, for one picture. Valid GLSL, OpenCL C and C++.

// scene::Form, and then the ground under a tilted camera.
#define FORM_FLAT 0
#define FORM_INVERSION 1
#define FORM_STRIP 2
#define FORM_SPHERE 3
#define FORM_GROUND 4

// The struct's size is a multiple of 16 bytes, so that all three languages lay out what follows it alike.
struct WarpRules {
  int form;
  int mirrors;
  float step_x;  // radians from one pixel to the next, in a strip or on the sphere
  float step_y;
  float scale;        // of the offsets
  float reach;        // no offset is longer
  float tilt_cosine;
  float tilt_slope;  // the sine, over the camera's distance in pixels
};
