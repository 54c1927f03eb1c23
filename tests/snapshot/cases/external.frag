// snapshot: essl essl300 glsl330
#extension GL_OES_EGL_image_external : require
precision mediump float;

uniform samplerExternalOES video;
uniform sampler2D logo;

vec4 pixel(samplerExternalOES image) { return texture2D(image, gl_PointCoord); }
vec4 pixel(sampler2D image) { return texture2D(image, gl_PointCoord.yx); }

void main() { gl_FragColor = pixel(video) * pixel(logo); }
