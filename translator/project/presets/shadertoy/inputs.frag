#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif

uniform vec3 iResolution;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate;
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];

// For a cube map or a volume, define the channel's macro as samplerCube or sampler3D.
#ifndef ESSLC_CHANNEL0
#define ESSLC_CHANNEL0 sampler2D
#endif
#ifndef ESSLC_CHANNEL1
#define ESSLC_CHANNEL1 sampler2D
#endif
#ifndef ESSLC_CHANNEL2
#define ESSLC_CHANNEL2 sampler2D
#endif
#ifndef ESSLC_CHANNEL3
#define ESSLC_CHANNEL3 sampler2D
#endif
uniform ESSLC_CHANNEL0 iChannel0;
uniform ESSLC_CHANNEL1 iChannel1;
uniform ESSLC_CHANNEL2 iChannel2;
uniform ESSLC_CHANNEL3 iChannel3;
