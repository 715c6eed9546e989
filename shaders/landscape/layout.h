// What the host tells the landscape's kernels. Valid C++, and GLSL in the std140 layout.
//
// Lengths are in half-heights of the flat view. x and y run along the lattice of the ground from the view's
// centre, and z is up. docs/landscapes.md has the method.

// A tile covers TILE_CORE texels along each side, and repeats an apron of its neighbours' texels around them.
#define TILE_SIDE 64
#define TILE_APRON 4
#define TILE_CORE 56
#define TILE_TEXELS 4096
// The outermost rings of the apron have samples, but no heights.
#define TILE_RIM 2
#define MAX_LEVELS 32
// A ray towards the sun reads a level up to this many of its texels away, and then takes the next.
#define SHADOW_REACH 16.0f

// In the order of HeightSource and Landform.
#define HEIGHT_OF_DISTANCE 0
#define HEIGHT_OF_VALUE 1
#define SHAPE_MOUNTAINS 0
#define SHAPE_CANYONS 1
#define SHAPE_PLATEAU 2

// What lies far from the view's centre is a fractal at a larger scale, so mountains there are larger, by up to
// 1 + growth times. That gives them a skyline. Around the eye the factor is 1.
#define SCALE_AT(growth, squared_way) \
  (1.0f + (growth) * (1.0f - 200.0f / (195.0f + max(squared_way, 5.0f))))

// The ground at one resolution. Each level's texels are twice as wide as the last one's.
struct Level {
  float scale;  // from a place to tiles, with the shift
  float shift_x;
  float shift_y;
  float texel;

  // Its pages give the slots of a rectangle of tiles, row by row.
  int first_column;
  int first_row;
  int columns;
  int rows;

  int first_page;
  // Between these depths from the camera, it fades into the next level.
  float start;
  float end;
  float top;  // no ground in sight is higher between them
};

// A tile of the terrain. Its place in the list of tiles is its slot.
struct Tile {
  int kept;      // where its samples are kept, or -1 if it has none yet
  int parent;    // the slot of the next level's tile around it, or -1
  int corner_x;  // the parent's texel at which its core begins
  int corner_y;
  float x;  // the place of its first texel
  float y;
};

// The numbers that turn samples into heights.
struct Profile {
  // Escape values are counted from this one.
  uint origin_low;
  uint origin_high;
  float per_knee;
  float per_octave;  // takes log2(1 + value * per_knee) to 1 at the top of the contrast range

  int source;
  int shape;
  float bottom;
  float relief;  // from there to the top, near the view's centre

  float growth;  // see SCALE_AT
  float largest_correction;  // in texels: see landscape/refine.h
  int unused_0;
  int unused_1;
};

struct Scenery {
  vec3 eye;
  float relief;
  vec3 forward;
  float bottom;
  vec3 right;  // this and `down` are a pixel long at depth 1
  float farthest;
  vec3 down;
  float strength;  // of light and haze, which is 0 in a flat view

  vec3 ahead;  // level, and 1 long
  float haze;
  vec3 sun;
  float clouds;
  vec3 sunlight;
  float mist_height;
  vec3 zenith;
  float growth;
  vec3 horizon;
  int level_count;
};

// One ray for each pixel of a region.
struct Volley {
  int x;  // in the sheet that takes their light
  int y;
  int width;
  int height;

  float shift_x;  // from a pixel of the sheet to its ray, in pixels from the picture's middle
  float shift_y;
  float share;  // of its light in the pixel's mean
  int sheet_width;

  int sheet_x;  // in the picture
  int sheet_y;
  float stagger;  // from 0 to 1: moves the steps of its shadow rays, so that a pixel's rays fill each other's gaps
  int unused_0;
};
