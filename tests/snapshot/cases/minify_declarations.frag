#version 300 es
// Declarations merge, variables are shared, and only what a host can see keeps its name.
// snapshot: essl,minify
// refused by: essl100 glsl120
precision highp float;
precision highp int;
struct Light { vec3 direction; vec3 colour; };
struct Hit { float near; float far; };
uniform float e;
uniform Light sun;
uniform vec2 size;
uniform float time;
uniform Camera { mat4 view; mat4 projection; mat4 Light; } camera;
uniform Fog { float start; float end; };
in vec3 normal;
in vec2 uv;
in vec3 position;
out vec4 colour;
Hit trace(vec3 ray) {
  Hit hit = Hit(ray.x, ray.y);
  for (float t = 0.0; t < end; t++) hit = Hit(hit.far, hit.near * t);
  return hit;
}
void main() {
  Light lamp = Light(position, normal);
  lamp.colour *= lamp.colour;
  float first = sin(time);
  vec2 at = uv * size * first * first;
  float second = cos(at.x * at.y);
  vec2 then = at * second;
  float third = then.x * then.y;
  colour = camera.view * vec4(lamp.colour * sun.colour, second * third * third);
  colour.xy += trace(lamp.direction).near * trace(normal).far * e;
}
