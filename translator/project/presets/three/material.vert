uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
attribute vec3 position, normal;
attribute vec2 uv;

#if defined(USE_COLOR_ALPHA)
attribute vec4 color;
#elif defined(USE_COLOR)
attribute vec3 color;
#endif
#ifdef USE_TANGENT
attribute vec4 tangent;
#endif
#ifdef USE_UV1
attribute vec2 uv1;
#endif
#ifdef USE_UV2
attribute vec2 uv2;
#endif
#ifdef USE_UV3
attribute vec2 uv3;
#endif
#ifdef USE_SKINNING
attribute vec4 skinIndex, skinWeight;
#endif
#ifdef USE_INSTANCING
attribute mat4 instanceMatrix;
#endif
#ifdef USE_INSTANCING_COLOR
attribute vec3 instanceColor;
#endif
#ifdef USE_INSTANCING_MORPH
uniform sampler2D morphTexture;
#endif
