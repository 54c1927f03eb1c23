precision highp float;
struct Maps { sampler2D albedo; samplerCube sky; };
struct Layer { sampler2D masks[2]; vec4 tint; Maps maps; bool is_on; float gain; };
uniform Layer layers[2];
uniform sampler2D extras[2];
vec2 p;

vec4 last(sampler2D images[2]) { return texture2D(images[1], p); }
vec4 shade(Maps maps) { return texture2D(maps.albedo, p) + textureCube(maps.sky, vec3(p, 2.0)); }
vec4 blend(float weight, Layer layer) {
  return (last(layer.masks) + shade(layer.maps)) * layer.tint * weight +
         (layer.is_on ? layer.gain * 0.125 : 0.0);
}

void main() {
  p = gl_FragCoord.xy / 32.0;
  vec4 sum = last(extras) + blend(0.5, layers[1]);
  for (int i = 0; i < 2; ++i) sum += blend(0.25, layers[i]) + texture2D(layers[i].masks[0], p);
  gl_FragColor = sum / 4.0;
}
