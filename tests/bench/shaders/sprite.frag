// A sprite with an outline, which is found by looking around each pixel.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

#define TAPS 12

uniform sampler2D atlas;
uniform vec2 outlineWidth;
uniform lowp vec4 outlineColour;

varying vec2 uv;
varying lowp vec4 colour;

float coverageAround(vec2 centre) {
  float coverage = 0.0;
  for (int tap = 0; tap < TAPS; tap++) {
    float angle = radians(360.0) * float(tap) / float(TAPS);
    vec2 offset = outlineWidth * vec2(cos(angle), sin(angle));
    coverage = max(coverage, texture2D(atlas, centre + offset).a);
  }
  return coverage;
}

void main() {
  vec4 body = texture2D(atlas, uv) * colour;
  gl_FragColor = body + outlineColour * coverageAround(uv) * (1.0 - body.a);
}
