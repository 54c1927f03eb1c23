#version 300 es
#extension GL_ANGLE_multi_draw : require

// Four texels for each mesh: the three rows of its transform, and its colour.
uniform highp sampler2D meshes;
uniform mat4 camera;

in vec3 position;  // y runs from 0 at a mesh's foot to 1 at its tip

out vec3 world;
out float height;
flat out vec3 colour;

vec4 texel(int which) {
  int width = textureSize(meshes, 0).x;
  int index = gl_DrawID * 4 + which;
  return texelFetch(meshes, ivec2(index % width, index / width), 0);
}

void main() {
  world = vec4(position, 1.0) * mat3x4(texel(0), texel(1), texel(2));
  height = position.y;
  colour = texel(3).rgb;
  gl_Position = camera * vec4(world, 1.0);
}
