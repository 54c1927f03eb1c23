// snapshot: essl glsl120,unguarded
#extension GL_ANGLE_multi_draw : enable

struct Unread { float value; };
attribute vec2 unreadAttribute;
uniform Unread unreadUniform;
varying vec2 neverWritten;

int neverCalled() { return gl_DrawID; }

void main() {}
