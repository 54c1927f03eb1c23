// snapshot: essl essl300 glsl120 glsl330 glsl330,minify
precision mediump float;

struct Light { float distance; float smooth; };
uniform Light light;
uniform struct { float gain; } settings;
uniform sampler2D texture;
uniform float buffer, step, a, esslc_FragColor;
varying vec2 sample;

float round(float x) { return x + 0.5; }
float average(float x) { float y = x; { float x = x * 0.5; y += x; } return y; }

void main() {
  struct Pair { float left, right; };
  Pair pair = Pair(light.distance, light.smooth);
  struct { float only; } nameless;
  Light Light;
  gl_FragColor = texture2D(texture, sample) * round(pair.left) * average(nameless.only) +
                 buffer * step * a * esslc_FragColor * settings.gain * Light.distance;
}
