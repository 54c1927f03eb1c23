// A quad that is placed, turned and tinted for each sprite.
attribute vec2 corner;
attribute vec4 placement;  // x, y, size, angle
attribute vec4 frame;      // a rectangle in the atlas
attribute vec4 tint;

uniform mat3 toClip;

varying vec2 uv;
varying lowp vec4 colour;

void main() {
  vec2 axis = placement.z * vec2(cos(placement.w), sin(placement.w));
  vec2 point = placement.xy + mat2(axis, -axis.y, axis.x) * (corner - 0.5);
  uv = mix(frame.xy, frame.zw, corner);
  colour = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = vec4((toClip * vec3(point, 1.0)).xy, 0.0, 1.0);
}
