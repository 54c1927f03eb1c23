#ifndef ESSLC_COLOUR
#define ESSLC_COLOUR out vec4
#endif
#ifndef ESSLC_COORDINATE
#define ESSLC_COORDINATE vec2
#endif
void mainImage(ESSLC_COLOUR, ESSLC_COORDINATE);

out vec4 shadertoy_FragColor;

void main() {
  shadertoy_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
  mainImage(shadertoy_FragColor, gl_FragCoord.xy);
}
