// snapshot: essl essl300
// profile: gles
// refused by: glsl120 glsl150 glsl330 glsl410 glsl460
#extension GL_OES_EGL_image_external : require

uniform samplerExternalOES video;

void main() { gl_FragColor = texture2D(video, gl_PointCoord); }
