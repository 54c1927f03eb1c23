float fade(float depth) {
  return exp(-depth);
}
