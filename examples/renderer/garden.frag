#version 300 es
precision highp float;

uniform vec3 sky;

in vec3 world;
in float height;
flat in vec3 colour;

out vec4 result;

void main() {
  vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
  float sun = max(dot(normal, normalize(vec3(-0.7, 0.6, 0.4))), 0.0);
  vec3 light = vec3(1.15, 1.0, 0.85) * sun + vec3(0.10, 0.13, 0.22) * (1.3 + normal.y);
  // Neighbours keep the light from a mesh's foot.
  float open = mix(0.02, 1.0, smoothstep(0.0, 0.8, height));
  vec3 lit = pow(colour * light * open, vec3(1.0 / 2.2));
  float fade = max(1.0 - smoothstep(0.0, 0.25, height), 0.55 * smoothstep(0.0, 1.1, -world.z));
  result = vec4(mix(lit, sky, fade), 1.0);
}
