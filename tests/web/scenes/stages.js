// What enters and leaves the stages, and the conventions in which the two APIs differ.

import { essl300, PLAIN_VERTEX_100, PLAIN_VERTEX_300, SLANTED } from './build.js';

const slanted = (fragment, rest = {}) => ({
  positions: SLANTED,
  vertex: PLAIN_VERTEX_300,
  fragment: essl300(fragment),
  ...rest,
});

// The vertex shader's statements fill the varyings, which both stages declare.
const passing = (attributes, varyings, statements, colour, structs = '') => ({
  positions: SLANTED,
  vertex: essl300(`${structs} ${attributes} in vec4 position; ${varyings.replaceAll('@', 'out')}
    void main() { gl_Position = position; ${statements} }`),
  fragment: essl300(`${structs} ${varyings.replaceAll('@', 'in')} out vec4 result;
    void main() { int pick = int(gl_FragCoord.x); result = ${colour}; }`),
});

// These reach past the near and the far plane.
const DEEP = SLANTED.map(([x, y, z, w]) => [x, y, 2.3 * z, w]);

const MANY = Array.from({ length: 40 }, (_, i) => `v${i}`);

// Each is also drawn with --flip-y, which must give the same picture upside down.
const ORIENTED = {
  gl_FragCoord: slanted(
    'out vec4 result; vec4 at() { return gl_FragCoord; } void main() { result = at(); }',
  ),
  derivatives: slanted(`out vec4 result;
    void main() {
      vec2 v = gl_FragCoord.xy * gl_FragCoord.xy * vec2(0.1, -0.3);
      result = vec4(dFdx(v.x + v.y), dFdy(v.x + v.y), fwidth(v.y), dFdy(v).y);
    }`),
  gl_FrontFacing: slanted(
    'out vec4 result; void main() { result = vec4(gl_FrontFacing, gl_FragCoord.xy, 1); }',
  ),
  'culling of back faces': slanted('out vec4 result; void main() { result = gl_FragCoord.xyxy; }', {
    cullsBack: true,
  }),
  'gradients that the shader works out': slanted(`uniform sampler2D map; out vec4 result;
    void main() { vec2 at = gl_FragCoord.xy * vec2(0.07, 0.41); result = textureGrad(map, at, dFdx(at), dFdy(at)); }`),
  'gl_Position read back, and an early return': {
    positions: SLANTED,
    vertex: essl300(`in vec4 position; out vec4 seen; invariant gl_Position;
      void place() { gl_Position.xy = position.xy; gl_Position.zw = position.zw; }
      void main() {
        place();
        gl_PointSize = 3.0;
        seen = gl_Position * gl_PointSize;
        if (position.x < 0.0) return;
        gl_Position.y *= 0.83;
      }`),
    fragment: essl300(
      'in vec4 seen; out vec4 result; void main() { result = seen + gl_FragCoord.z; }',
    ),
  },
};

export default {
  ...ORIENTED,
  ...Object.fromEntries(
    Object.entries(ORIENTED).map(([name, scene]) => [
      `${name}, with --flip-y`,
      { ...scene, options: ['--flip-y'] },
    ]),
  ),

  'depth, and clipping by it': slanted('out vec4 result; void main() { result = gl_FragCoord; }', {
    positions: DEEP,
    depthTest: true,
  }),
  gl_DepthRange: slanted(
    `out vec4 result;
     void main() { result = vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, gl_FragCoord.z); }`,
    { depthRange: [0.25, 0.875] },
  ),
  'gl_FragDepth and discard': slanted(
    `out vec4 result;
     void thin() { if (int(gl_FragCoord.x + gl_FragCoord.y) % 5 == 0) discard; }
     void main() {
       gl_FragDepth = gl_FrontFacing ? gl_FragCoord.x / 9.3 - 0.4 : gl_FragCoord.y / 13.1 - 0.2;
       thin();
       result = vec4(gl_FrontFacing, gl_FragDepth, 1, 1);
     }`,
    { depthTest: true },
  ),

  'several outputs of each kind': slanted(
    `layout(location = 3) out uvec4 ids; layout(location = 0) out vec4 colour; layout(location = 2) out ivec4 signs;
     void fill(out ivec4 v) { v = -ivec4(gl_FragCoord.xyxy); }
     void main() { ids = uvec4(gl_FragCoord.yxyx) + 7u; colour = gl_FragCoord; colour.x += colour.y; fill(signs); }`,
    { targets: ['float', null, 'sint', 'uint'] },
  ),
  'an array of outputs': slanted(
    `layout(location = 1) out vec4 list[2]; layout(location = 0) out vec4 alone;
     void main() { list[0] = gl_FragCoord; list[1] = -list[0].yxwz; alone = vec4(list.length()); }`,
    { targets: ['float', 'float', 'float'] },
  ),

  'matrix attributes': passing(
    'in mat4 instanceWorld; in mat2 turn; layout(location = 9) in mat3x2 wide; in mat2x3 tall;',
    '@ vec4 a, b;',
    'a = instanceWorld * position + vec4(turn); b = vec4(wide * position.xyz, wide[gl_VertexID % 3]) + tall[1].xyzx;',
    'a + 3.0 * b',
  ),
  'integer attributes and flat varyings': passing(
    'in int i; in uvec3 u; in ivec2 pair; in float f;',
    'flat @ ivec3 signs; flat @ uvec3 counts; flat @ float level; centroid @ vec2 at;',
    'signs = ivec3(i, pair); counts = u; level = f; at = position.xy;',
    'vec4(signs, level) + vec4(counts, at.x + at.y)',
  ),
  'matrix and array varyings': passing(
    'in mat3 frame; in vec4 seed;',
    '@ mat3 basis; @ mat2x4 tall[2]; @ float list[3]; flat @ ivec2 ids[2]; @ vec2 unread;',
    `basis = frame; basis[1].y += 1.0; unread = seed.xy;
     for (int i = 0; i < 2; i++) { tall[i] = outerProduct(seed, position.xy + float(i)); ids[i] = ivec2(i, gl_VertexID); }
     list = float[3](seed.x, basis[2][0], unread.y);`,
    'vec4(basis * vec3(1, 2, 3), list[pick % 3]) + tall[pick % 2][pick / 2 % 2] + vec4(ids[pick % 2], basis[pick % 3].xy)',
  ),
  'a struct varying': passing(
    'in vec4 seed;',
    '@ Surface surface; flat @ Tag tag;',
    'surface = Surface(seed.xyz, mat2(seed), seed.w); tag.n = gl_VertexID; tag.u = uvec2(3, gl_VertexID);',
    'vec4(surface.normal, surface.shine) + vec4(surface.turn) + vec4(tag.n, tag.u, surface == surface)',
    'struct Surface { vec3 normal; mat2 turn; float shine; }; struct Tag { int n; uvec2 u; };',
  ),
  'more varyings than there are locations': passing(
    'in vec4 seed;',
    `@ float ${MANY}; flat @ int n; flat @ uint u; flat @ float level; @ vec3 three; @ vec2 pairs[3];`,
    `${MANY.map((name, i) => `${name} = seed[${i % 4}] + ${i}.0;`).join(' ')}
     n = -gl_VertexID; u = uint(gl_VertexID) + 9u; level = seed.y; three = seed.zyx; pairs = vec2[3](seed.xy, seed.yz, seed.zw);`,
    `vec4(float[](${MANY})[(pick + 16 * int(gl_FragCoord.y)) % 40], n, u, level) + three.xyzz + pairs[pick % 3].xyxy`,
  ),
  'names that WGSL reserves': passing(
    'in vec4 ref; in vec2 f32; uniform float let; uniform type { vec4 var; } self; uniform sampler2D fn;',
    '@ vec4 override; @ vec2 _; @ float position_;',
    'vec4 select = ref * let + self.var; vec2 vec2f = f32; override = select + texture(fn, vec2f); _ = vec2f; position_ = array(1.0).loop;',
    'override + vec4(_, position_, 0)',
    'struct array { float loop; };',
  ),

  'ESSL 1.00': {
    positions: SLANTED,
    vertex: `attribute vec4 position; attribute mat2 turn; varying mat2 basis; varying float list[2]; varying vec2 unwritten;
      void main() { gl_Position = position; basis = turn; list[0] = position.x; list[1] = turn[0].y; }`,
    fragment: `precision highp float; varying mat2 basis; varying float list[2]; varying vec2 unwritten;
      void main() { gl_FragData[0] = vec4(basis) + vec4(list[0], list[1], unwritten); }`,
  },
  // WebGL 2 lacks these extensions, so it draws esslc's ESSL 3.00.
  'the extensions of WebGL 1': {
    needsEssl300: true,
    positions: SLANTED,
    targets: ['float', 'float'],
    depthTest: true,
    vertex: PLAIN_VERTEX_100,
    fragment: `${[
      'EXT_draw_buffers',
      'EXT_frag_depth',
      'EXT_shader_texture_lod',
      'OES_standard_derivatives',
    ]
      .map((name) => `#extension GL_${name} : require\n`)
      .join('')}
      precision highp float;
      uniform highp sampler2D map;
      void main() {
        vec2 at = gl_FragCoord.xy * 0.093;
        gl_FragDepthEXT = gl_FrontFacing ? at.x : at.y + 0.01;
        gl_FragData[0] = texture2DLodEXT(map, at, 1.0) + texture2DGradEXT(map, at, 3.0 * dFdx(at), dFdy(at));
        gl_FragData[1] = vec4(gl_FrontFacing, fwidth(at * at), 1);
      }`,
  },
};
