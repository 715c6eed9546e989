// From the totals of a frame's pictures to its light. Valid GLSL and C++. The includer declares `finish`,
// `plate_words` and `vec4 total_at(int part, int index)`.

#define MAX_BLUR_STEPS 24

// A part's total, interpolated between pixel centres. Its fourth component is 1, and all are 0 outside the frame.
vec4 total_between(int part, float x, float y) {
  float right = float(finish.width - 1);
  float bottom = float(finish.height - 1);
  if (x < -0.5f || y < -0.5f || x > right + 0.5f || y > bottom + 0.5f) return vec4(0.0f);
  x = clamp(x, 0.0f, right);
  y = clamp(y, 0.0f, bottom);
  int index = int(y) * finish.width + int(x);
  int next = int(x < right);
  int below = y < bottom ? finish.width : 0;
  float across = x - float(int(x));
  float down = y - float(int(y));
  vec4 upper = total_at(part, index) * (1.0f - across) + total_at(part, index + next) * across;
  vec4 lower = total_at(part, index + below) * (1.0f - across) + total_at(part, index + below + next) * across;
  return (upper * (1.0f - down) + lower * down) * vec4(1.0f, 1.0f, 1.0f, 0.0f) + vec4(0.0f, 0.0f, 0.0f, 1.0f);
}

// What passes a pixel in half of the time that the shutter is open, with the share of it that is in the frame.
vec4 streak(int part, Displacement way, float x, float y) {
  float way_x = way.x + x * way.right_x + y * way.down_x;
  float way_y = way.y + x * way.right_y + y * way.down_y;
  int steps = 1 + int(min(sqrt(way_x * way_x + way_y * way_y), float(MAX_BLUR_STEPS - 1)));
  vec4 sum = vec4(0.0f);
  for (int index = 0; index < steps; ++index) {
    float share = (float(index) + 0.5f) / float(steps);
    sum = sum + total_between(part, x + share * way_x, y + share * way_y);
  }
  return sum / float(steps);
}

vec4 part_light(int part, int x, int y) {
  vec4 total = total_at(part, y * finish.width + x);
  if (finish.parts[part].is_blurred != 0) {
    vec4 sum = streak(part, finish.parts[part].opening, float(x), float(y)) +
               streak(part, finish.parts[part].closing, float(x), float(y));
    if (sum[3] > 0.0f) total = sum / sum[3];
  }
  return total * finish.parts[part].weight;
}

// A total of one colour.
vec4 as_total(vec4 light) {
  return light * vec4(1.0f, 1.0f, 1.0f, 0.0f) + vec4(0.0f, 0.0f, 0.0f, 1.0f);
}

vec4 frame_light(int x, int y) {
  vec4 light = part_light(0, x, y);
  if (finish.parts[1].weight > 0.0f) light = light + part_light(1, x, y);
  return as_total(light);
}

// A plate's word has the share of white in its lowest byte, and that of black in the next. Both are shares of an
// sRGB code, as in the window, and about the square of one is its share of the light.
vec4 under_plates(vec4 light, int x, int y) {
  for (int index = 0; index < MAX_PLATES; ++index) {
    int column = x - finish.plates[index].x;
    int row = y - finish.plates[index].y;
    if (column < 0 || row < 0 || column >= finish.plates[index].width || row >= finish.plates[index].height) continue;
    uint word = plate_words[finish.plates[index].first_word + row * finish.plates[index].width + column];
    float white = float(word & 255u) / 255.0f * finish.plates[index].opacity;
    float kept = 1.0f - float(word >> 8) / 255.0f * finish.plates[index].opacity;
    light = light * (kept * kept * (1.0f - white * white)) + white * white;
  }
  return as_total(light);
}
