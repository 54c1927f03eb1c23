#version 300 es
// One variant of a mesh shader, as an engine assembles it: defines, then every feature's chunk.
#define HAS_NORMALS
#define HAS_TANGENTS
#define HAS_UV
#define HAS_SKIN
#define BONE_COUNT 64
#define MORPH_COUNT 0
#define SHADOW_COUNT 2
#define HAS_FOG

precision highp float;
precision highp int;

layout(std140) uniform Camera {
  mat4 view;
  mat4 projection;
  vec4 eye;  // w is the time in seconds
};

uniform mat4 model;
uniform mat3 normalMatrix;

in vec3 position;
out vec3 worldPosition;

#ifdef HAS_NORMALS
in vec3 normal;
out vec3 worldNormal;
#endif

#if defined(HAS_NORMALS) && defined(HAS_TANGENTS)
in vec4 tangent;
out vec4 worldTangent;
#endif

#ifdef HAS_UV
uniform mat3 uvTransform;
in vec2 uv;
out vec2 surfaceUv;
#endif

#ifdef HAS_VERTEX_COLOURS
in vec4 colour;
out vec4 vertexColour;
#endif

#ifdef HAS_INSTANCES
in vec4 instanceRow0;
in vec4 instanceRow1;
in vec4 instanceRow2;

mat4 instanceMatrix() {
  return transpose(mat4(instanceRow0, instanceRow1, instanceRow2, vec4(0.0, 0.0, 0.0, 1.0)));
}
#endif

#if MORPH_COUNT > 0
uniform highp sampler2DArray morphTargets;
uniform float morphWeights[MORPH_COUNT];
uniform int morphStride;

// Each target is a layer, in which a vertex takes `morphStride` texels.
vec3 morphOffset(int target, int field) {
  int width = textureSize(morphTargets, 0).x;
  int texel = gl_VertexID * morphStride + field;
  return texelFetch(morphTargets, ivec3(texel % width, texel / width, target), 0).xyz;
}

vec3 morphed(vec3 value, int field) {
  for (int target = 0; target < MORPH_COUNT; ++target) {
    if (morphWeights[target] != 0.0) value += morphWeights[target] * morphOffset(target, field);
  }
  return value;
}
#else
#define morphed(value, field) (value)
#endif

#ifdef HAS_SKIN
in vec4 joints;
in vec4 weights;

#ifdef HAS_BONE_TEXTURE
uniform highp sampler2D boneTexture;

mat4 bone(float joint) {
  ivec2 at = ivec2(0, int(joint));
  return mat4(texelFetch(boneTexture, at, 0), texelFetchOffset(boneTexture, at, 0, ivec2(1, 0)),
              texelFetchOffset(boneTexture, at, 0, ivec2(2, 0)),
              texelFetchOffset(boneTexture, at, 0, ivec2(3, 0)));
}
#else
uniform mat4 bones[BONE_COUNT];

mat4 bone(float joint) { return bones[int(joint)]; }
#endif

mat4 skinMatrix() {
  return weights.x * bone(joints.x) + weights.y * bone(joints.y) + weights.z * bone(joints.z) +
         weights.w * bone(joints.w);
}
#endif

#ifdef HAS_WIND
uniform vec3 windDirection;
uniform float windStrength;

/*
 * Bends a plant more the higher a vertex is. Two waves of unrelated
 * frequencies keep neighbours from moving in step.
 */
vec3 swayed(vec3 point, float height) {
  float phase = dot(point.xz, vec2(0.35, 0.21));
  float wave = 0.7 * sin(1.3 * eye.w + phase) + 0.3 * sin(3.1 * eye.w + 2.4 * phase);
  return point + windDirection * windStrength * wave * height * height;
}
#endif

#if SHADOW_COUNT > 0
uniform mat4 shadowMatrices[SHADOW_COUNT];
uniform float shadowNormalBias;
out vec4 shadowPoints[SHADOW_COUNT];
#endif

#ifdef HAS_FOG
out float viewDepth;
#endif

#ifdef HAS_MOTION_VECTORS
uniform mat4 previousModel;
uniform mat4 previousViewProjection;
out vec4 currentClip;
out vec4 previousClip;
#endif

void main() {
  mat4 deformation = mat4(1.0);
#ifdef HAS_SKIN
  deformation = skinMatrix();
#endif
#ifdef HAS_INSTANCES
  deformation = instanceMatrix() * deformation;
#endif

  vec4 local = deformation * vec4(morphed(position, 0), 1.0);
  vec4 world = model * local;
#ifdef HAS_WIND
  world.xyz = swayed(world.xyz, max(local.y, 0.0));
#endif
  worldPosition = world.xyz;

#ifdef HAS_NORMALS
  worldNormal = normalize(normalMatrix * mat3(deformation) * morphed(normal, 1));
#ifdef HAS_TANGENTS
  vec3 along = mat3(model) * mat3(deformation) * morphed(tangent.xyz, 2);
  worldTangent = vec4(normalize(along), tangent.w);
#endif
#endif

#ifdef HAS_UV
  surfaceUv = (uvTransform * vec3(uv, 1.0)).xy;
#endif
#ifdef HAS_VERTEX_COLOURS
  vertexColour = colour;
#endif

#if SHADOW_COUNT > 0
  vec4 lifted = world + vec4(worldNormal * shadowNormalBias, 0.0);
  for (int index = 0; index < SHADOW_COUNT; ++index) {
    shadowPoints[index] = shadowMatrices[index] * lifted;
  }
#endif

  vec4 seen = view * world;
#ifdef HAS_FOG
  viewDepth = -seen.z;
#endif
  gl_Position = projection * seen;

#ifdef HAS_MOTION_VECTORS
  currentClip = gl_Position;
  previousClip = previousViewProjection * previousModel * local;
#endif
}
