#version 300 es
precision highp float;

in vec2 place;  // x is 0 at the petal's foot and 1 at its tip; y is -1 and 1 at its edges
in vec3 colour;

out vec4 result;

void main() {
  vec3 light = mix(vec3(0.3, 0.04, 0.14), vec3(1.0), smoothstep(0.3, 0.95, place.x));
  float veins = 0.95 - 0.05 * cos(9.0 * place.y);
  float rim = 0.45 * pow(abs(place.x * place.y), 3.0);
  float coverage = clamp((1.0 - abs(place.y)) / (1.5 * fwidth(place.y)), 0.0, 1.0);
  result = vec4(mix(colour * light * veins, vec3(1.0, 0.94, 0.9), rim), 1.0) * coverage;
}
