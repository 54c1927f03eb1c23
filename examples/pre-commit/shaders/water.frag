in float height;
out vec4 colour;

void main() {
  float depth = 1.0 - height;
  colour = vec4(0.1, 0.4, 0.8, 0.5 * depth);
}
