#version 330 core
// Draws only where the picture has pixels. Its alpha is a stride, which is 0 in a gap.
uniform sampler2D picture;
in vec2 place;
out vec4 colour;

void main() {
  vec4 texel = texture(picture, place);
  if (texel.a < 0.99 / 255.0 || place != clamp(place, 0.0, 1.0)) discard;
  colour = vec4(texel.rgb, 1.0);
}
