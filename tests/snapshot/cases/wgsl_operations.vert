#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
uniform mat4 model;
uniform int shift;
in vec4 position;
struct Span { vec2 ends; float weights[2]; };
const float far = 1.0 / 0.0;
void main() {
  mat3 turn = transpose(inverse(mat3(model * model)));
  mat2 flat_turn = -mat2(position) / 2.0;
  flat_turn += 1.0;
  ivec2 cell = ivec2(position) >> shift & 7;
  uint wrapped = -uint(cell.x / 0) << 40;
  Span span = Span(position.xy, float[](1.0, far));
  bvec2 order = bvec2(cell.x < shift, cell.y > shift);
  gl_Position = vec4(mod(turn * position.xyz, 2.0), 1);
  if (span != Span(position.zw, span.weights) ^^ cell == ivec2(0)) gl_Position.xy *= flat_turn;
  if (isnan(position.w) || any(order)) gl_Position = max(gl_Position, reflect(float(wrapped), 1.0));
  gl_Position.w = clamp(position.w, 1.0, 0.0);
}
