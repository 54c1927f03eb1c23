// Gold at 0, through coral and rose, to violet at 1.
vec3 palette(float t) {
  vec3 warm = mix(vec3(1.0, 0.85, 0.35), vec3(1.0, 0.42, 0.30), smoothstep(0.0, 0.3, t));
  vec3 cool = mix(vec3(0.95, 0.22, 0.48), vec3(0.48, 0.20, 0.78), smoothstep(0.55, 1.0, t));
  return mix(warm, cool, smoothstep(0.25, 0.6, t));
}
