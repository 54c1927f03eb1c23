// snapshot: essl300
struct Path { float steps[2]; };
uniform bool left;
uniform Path paths[2];
uniform sampler2D maps[2];

void nudge(float by) { gl_Position.x += by; }
void fill(out float value) { value = 2.0; }
float first(float scale, float steps[2]) { return scale * steps[0]; }

void main() {
  nudge(1.0), nudge(2.0);
  left ? nudge(-1.0) : (nudge(1.0), nudge(0.5));

  int n = 0;
  float y = (left ? fill(gl_PointSize) : (n++, nudge(3.0)), paths[n++], 1.0);
  y += (n++, (nudge(y), paths))[1].steps[0];
  y += first(y, (y = 0.0, paths[0].steps));
  y += (Path((n++, paths[1].steps)), Path((n++, paths[0].steps)).steps[1]);
  gl_Position.y = y + texture2D((n++, maps)[1], vec2(0.0)).x;
}
