// snapshot: essl300
uniform bool left;

void nudge(float by) { gl_Position.x += by; }

void main() {
  nudge(1.0), nudge(2.0);
  left ? nudge(-1.0) : (nudge(1.0), nudge(0.5));
}
