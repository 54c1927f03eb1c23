// The bodies stand in for those that three.js writes for the renderer's colour space.
#ifdef ESSLC_THREE_VERSION
#if ESSLC_THREE_VERSION >= 154
#include <colorspace_pars_fragment>
#else
#include <encodings_pars_fragment>
#endif
#if ESSLC_THREE_VERSION >= 167
float luminance(const in vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }
#endif
#endif
vec4 linearToOutputTexel(vec4 value) { return value; }
