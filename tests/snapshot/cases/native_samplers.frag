// snapshot: hlsl msl
precision highp float;
struct Layer { sampler2D masks[2]; vec4 tint; samplerCube sky; };
uniform Layer layers[2];
vec4 blend(Layer layer, vec3 p) {
  return texture2D(layer.masks[1], p.xy) * layer.tint + textureCube(layer.sky, p);
}
void main() { gl_FragColor = blend(layers[1], gl_FragCoord.xyz); }
