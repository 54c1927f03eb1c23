#version 300 es
// One variant of a physically based material, as an engine assembles it.
#define HAS_TANGENTS
#define HAS_COLOUR_MAP
#define HAS_NORMAL_MAP
#define HAS_ENVIRONMENT
#define LIGHT_COUNT 4
#define SHADOW_COUNT 2
#define HAS_FOG
#define TONE_CURVE TONE_FILMIC

#define TONE_NONE 0
#define TONE_REINHARD 1
#define TONE_FILMIC 2
#define PI 3.141592653589793
#define saturate(x) clamp(x, 0.0, 1.0)
#define square(x) ((x) * (x))

precision highp float;
precision highp int;

layout(std140) uniform Camera {
  mat4 view;
  mat4 projection;
  vec4 eye;  // w is the time in seconds
};

struct Light {
  vec4 place;  // a direction if w is 0
  vec3 colour;
  float range;
  vec3 axis;
  vec2 cone;  // the cosines of a spot's inner and outer angles
};

struct Surface {
  vec3 normal;
  vec3 toEye;
  vec3 diffuse;
  vec3 reflectance;
  float roughness;
};

uniform Light lights[LIGHT_COUNT];
uniform vec4 baseColour;
uniform vec2 metalRoughness;
uniform vec3 emission;
uniform float exposure;

in vec3 worldPosition;
in vec3 worldNormal;
in vec2 surfaceUv;
layout(location = 0) out vec4 pixel;

#ifdef HAS_COLOUR_MAP
uniform sampler2D colourMap;
#endif
#ifdef HAS_METAL_ROUGHNESS_MAP
uniform sampler2D metalRoughnessMap;
#endif
#ifdef HAS_OCCLUSION_MAP
uniform sampler2D occlusionMap;
uniform float occlusionStrength;
#endif
#ifdef HAS_ALPHA_TEST
uniform float alphaCutoff;
#endif

vec3 toLinear(vec3 colour) {
  return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 toDisplay(vec3 colour) {
  return mix(colour * 12.92, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
}

// Every material gets the common functions, whether it calls them or not.
float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

float hash(vec2 point) { return fract(sin(dot(point, vec2(41.3, 289.1))) * 15731.743); }

vec2 packDirection(vec3 direction) {
  direction /= abs(direction.x) + abs(direction.y) + abs(direction.z);
  vec2 folded = (1.0 - abs(direction.yx)) * (step(0.0, direction.xy) * 2.0 - 1.0);
  return direction.z >= 0.0 ? direction.xy : folded;
}

#ifdef HAS_NORMAL_MAP
uniform sampler2D normalMap;
uniform float normalScale;

#ifdef HAS_TANGENTS
in vec4 worldTangent;

mat3 tangentFrame(vec3 normal) {
  vec3 tangent = normalize(worldTangent.xyz);
  return mat3(tangent, cross(normal, tangent) * worldTangent.w, normal);
}
#else
// Without tangents in the mesh, the frame follows from how the coordinates change on screen.
mat3 tangentFrame(vec3 normal) {
  vec3 across = cross(dFdy(worldPosition), normal);
  vec3 along = cross(normal, dFdx(worldPosition));
  vec2 right = dFdx(surfaceUv);
  vec2 up = dFdy(surfaceUv);
  vec3 tangent = across * right.x + along * up.x;
  vec3 bitangent = across * right.y + along * up.y;
  float scale = inversesqrt(max(dot(tangent, tangent), dot(bitangent, bitangent)));
  return mat3(tangent * scale, bitangent * scale, normal);
}
#endif
#endif

#ifdef HAS_PARALLAX
uniform sampler2D heightMap;
uniform float heightScale;

/*
 * Steps along the view ray until it is below the height field, then takes
 * the crossing between the last two samples. Grazing rays get more steps.
 */
vec2 displaced(vec2 uv, vec3 toEye) {
  float count = mix(32.0, 8.0, abs(toEye.z));
  vec2 stride = heightScale * toEye.xy / (toEye.z * count);
  float depth = 0.0;
  float gap = 1.0 - textureLod(heightMap, uv, 0.0).r;
  float lastGap = gap;
  for (int index = 0; index < 32 && gap > 0.0; ++index) {
    uv -= stride;
    depth += 1.0 / count;
    lastGap = gap;
    gap = 1.0 - textureLod(heightMap, uv, 0.0).r - depth;
  }
  return uv + stride * gap / (gap - lastGap + 1e-5);
}
#endif

vec3 fresnel(vec3 reflectance, float cosine) {
  float rest = 1.0 - cosine;
  return reflectance + (1.0 - reflectance) * square(square(rest)) * rest;
}

// The microfacet distribution times the visibility term.
float highlight(float roughness, float toLight, float toEye, float toHalf) {
  float width = square(square(roughness));
  float spread = square(toHalf) * (width - 1.0) + 1.0;
  float masking = toLight * sqrt(width + (1.0 - width) * square(toEye)) +
                  toEye * sqrt(width + (1.0 - width) * square(toLight));
  return width / (PI * square(spread)) * 0.5 / max(masking, 1e-6);
}

#ifdef HAS_CLEAR_COAT
uniform float coatAmount;
uniform float coatRoughness;

vec3 coated(vec3 base, Surface surface, vec3 direction, vec3 halfway) {
  vec3 normal = normalize(worldNormal);
  vec3 share = coatAmount * fresnel(vec3(0.04), saturate(dot(surface.toEye, halfway)));
  float shine = highlight(coatRoughness, saturate(dot(normal, direction)),
                          saturate(dot(normal, surface.toEye)), saturate(dot(normal, halfway)));
  return base * (1.0 - share) + share * shine;
}
#endif

#ifdef HAS_SHEEN
uniform vec3 sheenColour;
uniform float sheenRoughness;

vec3 sheen(float toLight, float toEye, float toHalf) {
  float sharpness = 1.0 / max(square(sheenRoughness), 1e-3);
  float fibres = (2.0 + sharpness) * pow(1.0 - square(toHalf), 0.5 * sharpness) / (2.0 * PI);
  return sheenColour * fibres / (4.0 * (toLight + toEye - toLight * toEye));
}
#endif

#ifdef HAS_TRANSMISSION
uniform sampler2D backdrop;
uniform float thickness;
uniform float refractiveIndex;
uniform vec3 absorption;

// What lies behind the surface, bent by it, and the more blurred the rougher it is.
vec3 transmitted(Surface surface) {
  vec3 ray = refract(-surface.toEye, surface.normal, 1.0 / refractiveIndex) * thickness;
  vec4 clip = projection * view * vec4(worldPosition + ray, 1.0);
  float level = log2(float(textureSize(backdrop, 0).x)) * surface.roughness;
  vec3 behind = textureLod(backdrop, clip.xy / clip.w * 0.5 + 0.5, level).rgb;
  return behind * exp(-absorption * length(ray));
}
#endif

vec3 shade(Light light, Surface surface) {
  vec3 offset = light.place.xyz - worldPosition * light.place.w;
  vec3 direction = normalize(offset);
  float reach = saturate(1.0 - square(dot(offset, offset) / square(light.range)));
  float falloff = mix(1.0, square(reach) / max(dot(offset, offset), 0.01), light.place.w);
  falloff *= smoothstep(light.cone.y, light.cone.x, dot(-direction, light.axis));

  vec3 halfway = normalize(direction + surface.toEye);
  float toLight = saturate(dot(surface.normal, direction));
  float toEye = saturate(dot(surface.normal, surface.toEye));
  float toHalf = saturate(dot(surface.normal, halfway));
  vec3 mirrored = fresnel(surface.reflectance, saturate(dot(surface.toEye, halfway)));
  vec3 response =
      surface.diffuse / PI + mirrored * highlight(surface.roughness, toLight, toEye, toHalf);
#ifdef HAS_SHEEN
  response += sheen(toLight, toEye, toHalf);
#endif
#ifdef HAS_CLEAR_COAT
  response = coated(response, surface, direction, halfway);
#endif
  return light.colour * falloff * toLight * response;
}

#if SHADOW_COUNT > 0
uniform highp sampler2DArrayShadow shadowMaps;
uniform float shadowTexel;
in vec4 shadowPoints[SHADOW_COUNT];

float lit(int index) {
  vec3 point = shadowPoints[index].xyz / shadowPoints[index].w;
  if (any(lessThan(point, vec3(0.0))) || any(greaterThan(point, vec3(1.0)))) return 1.0;
  float sum = 0.0;
#ifdef HAS_SOFT_SHADOWS
  // A spiral of samples, turned at random for each pixel.
  float turn = 2.0 * PI * hash(gl_FragCoord.xy);
  for (int tap = 0; tap < 16; ++tap) {
    float angle = 2.39996 * float(tap) + turn;
    vec2 offset = sqrt((float(tap) + 0.5) / 16.0) * vec2(cos(angle), sin(angle));
    sum += texture(shadowMaps, vec4(point.xy + 4.0 * shadowTexel * offset, index, point.z));
  }
  return sum / 16.0;
#else
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      sum += texture(shadowMaps, vec4(point.xy + shadowTexel * vec2(x, y), index, point.z));
    }
  }
  return sum / 9.0;
#endif
}
#endif

#ifdef HAS_ENVIRONMENT
uniform samplerCube environment;
uniform sampler2D splitSum;
uniform float environmentLevels;

vec3 ambient(Surface surface) {
  float facing = saturate(dot(surface.normal, surface.toEye));
  vec2 terms = texture(splitSum, vec2(facing, surface.roughness)).rg;
  vec3 mirrored = reflect(-surface.toEye, surface.normal);
  vec3 glossy = textureLod(environment, mirrored, surface.roughness * environmentLevels).rgb;
  vec3 matte = textureLod(environment, surface.normal, environmentLevels).rgb;
  return matte * surface.diffuse + glossy * (surface.reflectance * terms.x + terms.y);
}
#else
uniform vec3 skyColour;
uniform vec3 groundColour;

vec3 ambient(Surface surface) {
  return surface.diffuse * mix(groundColour, skyColour, surface.normal.y * 0.5 + 0.5);
}
#endif

#ifdef HAS_FOG
uniform vec4 fog;  // a colour and a density
in float viewDepth;
#endif

vec3 toned(vec3 colour) {
  colour *= exposure;
#if TONE_CURVE == TONE_REINHARD
  return colour / (1.0 + luminance(colour));
#elif TONE_CURVE == TONE_FILMIC
  return saturate(colour * (2.51 * colour + 0.03) / (colour * (2.43 * colour + 0.59) + 0.14));
#else
  return saturate(colour);
#endif
}

void main() {
  Surface surface;
  surface.toEye = normalize(eye.xyz - worldPosition);
  surface.normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
  vec2 uv = surfaceUv;
#ifdef HAS_PARALLAX
  uv = displaced(uv, surface.toEye * tangentFrame(surface.normal));
#endif

  vec4 albedo = baseColour;
#ifdef HAS_COLOUR_MAP
  vec4 texel = texture(colourMap, uv);
  albedo *= vec4(toLinear(texel.rgb), texel.a);
#endif
#ifdef HAS_ALPHA_TEST
  if (albedo.a < alphaCutoff) discard;
#endif

  vec2 finish = metalRoughness;
#ifdef HAS_METAL_ROUGHNESS_MAP
  finish *= texture(metalRoughnessMap, uv).bg;
#endif
#ifdef HAS_NORMAL_MAP
  vec3 bump = (texture(normalMap, uv).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1.0);
  surface.normal = normalize(tangentFrame(surface.normal) * bump);
#endif
  surface.diffuse = albedo.rgb * (1.0 - finish.x);
  surface.reflectance = mix(vec3(0.04), albedo.rgb, finish.x);
  surface.roughness = clamp(finish.y, 0.05, 1.0);

  vec3 colour = ambient(surface);
#ifdef HAS_OCCLUSION_MAP
  colour *= mix(1.0, texture(occlusionMap, uv).r, occlusionStrength);
#endif
  for (int index = 0; index < LIGHT_COUNT; ++index) {
    vec3 contribution = shade(lights[index], surface);
#if SHADOW_COUNT > 0
    if (index < SHADOW_COUNT) contribution *= lit(index);
#endif
    colour += contribution;
  }
#ifdef HAS_TRANSMISSION
  colour = mix(transmitted(surface), colour, albedo.a);
#endif
  colour += emission;
#ifdef HAS_FOG
  colour = mix(fog.rgb, colour, exp(-square(fog.a * viewDepth)));
#endif

  pixel = vec4(toDisplay(toned(colour)), albedo.a);
#ifdef HAS_DITHER
  pixel.rgb += (hash(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
}
