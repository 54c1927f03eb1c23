#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
precision highp float;
struct Layer { vec4 tint; sampler2D masks[2]; };
uniform Layer top;
uniform int page;
uniform lowp sampler2DArray pages;
uniform lowp sampler2DArrayShadow shadows;
uniform lowp sampler2DShadow sun;
in vec4 place;
out vec4 colour;
vec4 blend(Layer layer) { return layer.tint * texture(layer.masks[1], place.xy, 1.0); }
void main() {
  colour = blend(top) + textureProj(top.masks[0], place);
  colour += textureLodOffset(pages, vec3(place.xy, page), 1.0, ivec2(1, -1));
  colour += texelFetch(pages, textureSize(pages, 0) - 1, 0);
  colour *= texture(shadows, place * 0.5) * textureLod(sun, place.xyz, 0.0);
}
