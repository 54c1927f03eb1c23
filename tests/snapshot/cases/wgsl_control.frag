#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
precision highp float;
uniform int count;
out float result;
float sign_of(int k) {
  switch (k) { case 0: return 0.0; default: return k < 0 ? -1.0 : 1.0; }
}
void main() {
  float sum = 0.0;
  for (int i = 0; i < count; ++i) { float term; term += float(i); sum += term; }
  for (int i = 0, j = count; i < j; i++, j--) { if (i == 2) continue; sum += sign_of(j); }
  int n = count;
  while (n-- > 0) { if (sum > 9.0) discard; }
  do { int n = 2; sum *= float(n); } while (n < count && sum < 100.0);
  switch (count) {
    case 0: case 1: sum += 1.0;
    case 2: { float own = sum; sum *= own; break; }
    case 3: float kept = sum;
    default: kept += 1.0;
    case 4: sum = kept;
  }
  bool is_low = sum < 1.0, is_first = n == 0;
  result = is_low && !is_first ? 1.0 : sum;
}
