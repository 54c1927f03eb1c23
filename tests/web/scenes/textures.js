// Every kind of look-up. The textures are 8 texels wide, with four levels.

import { essl300, PLAIN_VERTEX_100, probes, SLANTED } from './build.js';

const GRADIENTS_2D = 'vec2(0.23, 0), vec2(0, 0.11)';
const GRADIENTS_3D = 'vec3(0.23, 0, 0), vec3(0, 0.11, 0)';

// A level of 0.8 or 1.3 is the same in either way of rounding to the nearest level.
const LOOK_UPS = {
  '2D': `
    texture(s, p.xy)
    texture(s, p.xy * 0.3)
    texture(s, p.xy, 1.0)
    textureLod(s, p.xy * 3.0, 1.3)
    textureLod(s, p.xy, float(row) - 2.2)
    textureProj(s, p.xyw)
    textureProj(s, p)
    textureProj(s, p, 1.0)
    textureOffset(s, p.xy, ivec2(3, -2))
    textureOffset(s, p.xy, ivec2(-8, 7), 1.0)
    textureProjOffset(s, p.xyw, ivec2(1, 1))
    textureLodOffset(s, p.xy, 0.8, ivec2(-1, 1))
    textureProjLod(s, p, 0.8)
    textureProjLodOffset(s, p.xyw, 0.0, ivec2(2, 1))
    textureGrad(s, p.xy, ${GRADIENTS_2D})
    textureGradOffset(s, p.xy, ${GRADIENTS_2D}, ivec2(1, 0))
    textureProjGrad(s, p, ${GRADIENTS_2D})
    textureProjGradOffset(s, p.xyw, ${GRADIENTS_2D}, ivec2(0, 1))
    texelFetch(s, ivec2(row, row / 2), 0)
    texelFetchOffset(s, ivec2(row / 4, 1), 1, ivec2(2, -1))
    textureSize(s, row / 2)`,
  '3D': `
    texture(s, p.xyz)
    texture(s, p.xyz, 1.0)
    textureLod(s, p.xyz * 3.0, 0.0)
    textureProj(s, p)
    textureOffset(s, p.xyz, ivec3(3, -2, 1))
    textureProjLodOffset(s, p, 0.0, ivec3(2, 1, -1))
    textureGrad(s, p.xyz, ${GRADIENTS_3D})
    textureProjGradOffset(s, p, ${GRADIENTS_3D}, ivec3(1, 0, 0))
    texelFetch(s, ivec3(row, row / 2, row % 2), 0)
    texelFetchOffset(s, ivec3(row / 4, 1, 0), 0, ivec3(2, -1, 1))
    textureSize(s, row / 2)`,
  '2DArray': `
    texture(s, vec3(p.xy, 1))
    texture(s, vec3(p.xy, float(row) * 0.7 - 1.3))
    texture(s, vec3(p.xy, 2), 1.0)
    textureLod(s, vec3(p.xy * 3.0, 0.6), 1.3)
    textureOffset(s, vec3(p.xy, 1.4), ivec2(3, -2))
    textureLodOffset(s, vec3(p.xy, 9), 0.0, ivec2(-1, 1))
    textureGrad(s, vec3(p.xy, 1), ${GRADIENTS_2D})
    textureGradOffset(s, vec3(p.xy, -3), ${GRADIENTS_2D}, ivec2(1, 0))
    texelFetch(s, ivec3(row, row / 2, row % 3), 0)
    texelFetchOffset(s, ivec3(row / 4, 1, 2), 1, ivec2(2, -1))
    textureSize(s, row / 2)`,
};

const CUBE_LOOK_UPS = `
  texture(s, vec3(0.3 * p.xy, 1))
  texture(s, vec3(0.3 * p.xy, 1), 2.0)
  textureLod(s, p.xyz, 0.0)
  textureLod(s, -p.xyz, 1.3)
  textureLod(s, p.yzx, 0.0)
  textureLod(s, -p.yzx, 0.0)
  textureLod(s, p.zxy, 0.8)
  textureLod(s, -p.zxy, 0.0)
  textureGrad(s, vec3(0.3 * p.xy, 1), vec3(0.01, 0, 0), vec3(0, 0.01, 0))
  textureSize(s, row / 2)`;

const ofEachKind = Object.entries({ ...LOOK_UPS, Cube: CUBE_LOOK_UPS }).flatMap(
  ([shape, lookUps]) =>
    ['', 'i', 'u'].map((kind) => [
      `${kind}sampler${shape}`,
      probes(`uniform ${kind}sampler${shape} s;`, lookUps),
    ]),
);

export default {
  ...Object.fromEntries(ofEachKind),

  'integer textures with each wrap mode': probes(
    'uniform isampler2D a, b, c; uniform usampler2D d[3];',
    ['a', 'b', 'c', 'd[0]', 'd[1]', 'd[2]']
      .map((name) => `textureLod(${name}, p.xy * 4.1, 0.0)`)
      .join('\n'),
  ),

  'fetches outside a texture, which give zeros': probes(
    'uniform sampler2D plane; uniform isampler3D solid; uniform usampler2DArray layers;',
    `texelFetch(plane, ivec2(2 * row - 3, 1), 0)
     texelFetchOffset(plane, ivec2(1, row), 1, ivec2(0, -2))
     texelFetch(solid, ivec3(1, 1, row - 2), 0)
     texelFetch(layers, ivec3(1, 1, row - 2), 1)`,
  ),

  'shadow samplers': probes(
    `uniform sampler2DShadow s; uniform samplerCubeShadow cube; uniform sampler2DArrayShadow layers;`,
    `texture(s, vec3(0.3 * p.xy, p.z))
     textureProj(s, vec4(0.3 * p.xy, p.zw))
     textureOffset(s, vec3(0.3 * p.xy, p.z), ivec2(2, -1))
     textureProjOffset(s, vec4(0.3 * p.xy, p.zw), ivec2(1, 1))
     textureLod(s, p.xyz, 0.0)
     textureLodOffset(s, p.xyz, 0.0, ivec2(-2, 1))
     textureProjLod(s, p, 0.0)
     textureGrad(s, p.xyz, vec2(0), vec2(0))
     textureLod(s, vec3(p.xy, 3.0 * p.z - 1.0), 0.0)
     texture(s, p.xyz * vec3(2, 2, 1))
     textureSize(s, row / 2)
     texture(cube, vec4(0.3 * p.xy, -1, p.z))
     textureSize(cube, 1)
     texture(layers, vec4(0.3 * p.xy, row / 2, p.z))
     textureGrad(layers, vec4(p.xy, 1, p.z), vec2(0), vec2(0))
     textureSize(layers, 1)`,
  ),

  ...Object.fromEntries(
    ['linear', 'nearest'].map((filter) => [
      `shadow look-ups at a chosen level, with a ${filter} filter`,
      probes(
        `uniform sampler2DShadow s, list[2]; uniform sampler2DArrayShadow layers;
         uniform samplerCubeShadow cube;
         float through(sampler2DShadow map) { return textureLod(map, p.xyz * vec3(3, 3, 1), 1.0); }`,
        `textureLod(s, p.xyz, 1.0)
         textureLod(s, p.xyz, float(row) * 0.75 - 1.25)
         textureLodOffset(s, p.xyz, float(row % 3), ivec2(-2, 1))
         textureProjLod(s, p, 2.0)
         textureGrad(s, p.xyz, vec2(0.25, 0), vec2(0, 0.125))
         textureGrad(s, p.xyz, vec2(1), vec2(1))
         textureGrad(layers, vec4(p.xy, row / 2, p.z), vec2(0.25, 0), vec2(0, 0.125))
         texture(s, vec3(gl_FragCoord.xy / vec2(8, 4) + 0.03, p.z), 1.0)
         textureGrad(cube, vec4(0.3 * p.xy, 1, p.z), vec3(0.5, 0, 0), vec3(0, 0.5, 0))
         texture(cube, vec4(mod(gl_FragCoord.xy, 4.0) / 4.0 - 0.47, 1, p.z), 1.0)
         vec3(through(list[0]), through(list[1]), row)`,
        { filter },
      ),
    ]),
  ),

  'samplers in arrays, structs and parameters': probes(
    `struct Layer { float weight; sampler2D map; samplerCube skies[1]; };
     struct Material { Layer top; vec2 shift; Layer rest[2]; };
     struct OnlySamplers { sampler2D a; isampler2D b; };
     uniform sampler2D maps[3];
     uniform Material material;
     uniform Layer layers[2];
     uniform OnlySamplers only;
     vec4 look(sampler2D map, vec2 at) { return texture(map, at); }
     ivec4 look(isampler2D map) { return textureLod(map, p.xy * 3.1, 0.0); }
     vec4 both(sampler2D pair[3]) { return look(pair[0], p.xy) - look(pair[2], p.yx); }
     vec4 lit(Layer layer) { return layer.weight * look(layer.map, p.xy); }
     vec4 sky(Layer layer) { return layer.weight * textureLod(layer.skies[0], p.xyz, 0.0); }
     vec4 whole(Material m) { return lit(m.top) + look(m.rest[1].map, m.shift); }`,
    `texture(maps[1], p.xy)
     look(maps[2], p.xy)
     both(maps)
     texture(material.top.map, p.xy + material.shift)
     textureLod(material.rest[1].skies[0], p.xyz, 0.0)
     lit(layers[1])
     lit(material.rest[0])
     sky(layers[0])
     whole(material)
     look(only.a, p.xy)
     look(only.b)
     maps.length() + layers[0].skies.length()`,
  ),

  'look-ups in control flow that is not uniform': probes(
    `uniform sampler2D s;
     vec4 early() { if (row > 3) return vec4(1); return texture(s, p.xy); }
     vec4 summed() { vec4 sum; for (int i = 0; i <= row / 2; i++) sum += texture(s, p.xy + float(i) * 0.3); return sum; }`,
    `early()
     summed()
     row < 4 ? texture(s, p.xy) : dFdx(p)
     row > 1 && texture(s, p.xy).x > 0.5`,
  ),

  'look-ups in both stages': {
    positions: SLANTED,
    vertex: essl300(`uniform sampler2D both; uniform sampler2DShadow shadow; uniform usampler2D ids;
      uniform sampler2DArray layers; uniform samplerCube sky;
      in vec4 position; out vec4 a, b;
      void main() {
        gl_Position = position;
        a = texture(both, position.xy) + textureProjOffset(both, position, ivec2(1, 2)) + texture(sky, position.xyz);
        b = vec4(texture(shadow, position.xyz), texture(ids, position.xy).xy, texture(layers, position.xyw).x);
      }`),
    fragment: essl300(`uniform sampler2D own, both; in vec4 a, b; out vec4 result;
      void main() { result = a + 0.1 * b + textureLod(both, vec2(0.3), 0.0) - textureLod(own, vec2(0.3), 0.0); }`),
  },

  'look-ups of ESSL 1.00, with a sampler picked by a loop': {
    vertex: PLAIN_VERTEX_100,
    fragment: `precision highp float;
      uniform highp sampler2D maps[3];
      uniform highp samplerCube sky;
      void main() {
        vec2 at = gl_FragCoord.xy * 0.093;
        vec4 sum = texture2DProj(maps[0], vec3(at, 1.3)) + texture2D(maps[1], at, 1.0) + textureCube(sky, vec3(0.3 * at, 1));
        for (int i = 0; i < 3; i++) sum += float(i + 1) * texture2D(maps[i], at);
        gl_FragColor = sum;
      }`,
  },
};
