// A Shading reduced to the numbers that the colouring needs. Valid C++, and GLSL in the std140 layout.

#define MAPPING_LINEAR 0
#define MAPPING_SQUARE_ROOT 1
#define MAPPING_LOG 2
#define MAPPING_HISTOGRAM 3

#define PALETTE_STEPS 1024
#define QUANTILE_STEPS 32
#define COARSEST_STRIDE 16

struct Style {
  // Escape values are counted from this one, so that floats hold them at any iteration count.
  uint origin_low;
  uint origin_high;
  uint limit_low;
  uint limit_high;

  int mapping;
  float knee;  // the mapping's curve is straight for values well below this
  float turns_per_unit;
  float first_turn;

  float least_value;   // those below it have its colour
  float relief_floor;  // the height of the origin, for relief
  float picture_height;
  float distance_shading;

  float slope_lighting;
  float light_x;
  float light_y;  // down the screen
  float interior_red;

  float interior_green;
  float interior_blue;
  float unused_0;
  float unused_1;
};
