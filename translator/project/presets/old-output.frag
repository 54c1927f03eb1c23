// gl_FragColor, for a fragment shader that is compiled as ESSL 3.00. The name is three.js's, and
// some shaders write it themselves.
layout(location = 0) out highp vec4 pc_fragColor;
#define gl_FragColor pc_fragColor
