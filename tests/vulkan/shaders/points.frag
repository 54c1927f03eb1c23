precision highp float;
void main() { gl_FragColor = vec4(gl_PointCoord, 0.0, 1.0); }
