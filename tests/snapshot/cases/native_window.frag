// snapshot: hlsl,flipped msl
#extension GL_OES_standard_derivatives : require
#extension GL_EXT_frag_depth : require
precision highp float;
varying mat2 frame;
void main() {
  if (frame[0].x < 0.0) discard;
  gl_FragDepthEXT = gl_DepthRange.near;
  if (frame[1].y < 0.0) return;
  gl_FragColor = vec4(gl_FragCoord.xy, dFdy(frame[1]));
}
