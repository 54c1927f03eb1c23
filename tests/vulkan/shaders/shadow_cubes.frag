#version 300 es
precision highp float;
uniform highp samplerCubeShadow lamp;
out vec4 colour;
void main() {
  // On the middle of one face, where a pixel spans an eighth of a texel of level 0.
  vec4 p = vec4(gl_FragCoord.xy / 32.0 - 0.5, 1, 0.2 + 0.2 * float(int(gl_FragCoord.y) % 3));
  float level = float(int(gl_FragCoord.x) / 2 % 2);
  colour = vec4(texture(lamp, p, 3.0 + level), texture(lamp, p, -1.0),
                textureGrad(lamp, p, vec3(0.25 * exp2(level), 0, 0), vec3(0, 0.25, 0)), 1);
}
