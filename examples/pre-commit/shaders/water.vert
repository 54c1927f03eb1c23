#include <waves.glsl>

in vec2 place;
out float height;

void main() {
  height = wave(place, time);
  gl_Position = view_projection * vec4(place.x, height, place.y, 1.0);
}
