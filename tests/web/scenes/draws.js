// Multi-draw batches, and the built-in inputs of a vertex shader.

import { essl300 } from './build.js';

// Triangle t of the buffer covers a part of column t. The shader moves it to a row.
const POSITIONS = Array.from({ length: 8 }, (_, t) => [
  [t + 0.05, 0.03],
  [t + 0.97, 0.11],
  [t + 0.09, 0.98],
])
  .flat()
  .map(([x, y]) => [x, y, 0, 1]);

const DRAWS = [
  { first: 6, count: 6, instances: 2 },
  { first: 0, count: 0, instances: 1 },
  { first: 15, count: 3, instances: 1 },
  { first: 3, count: 3, instances: 0 },
  { first: 9, count: 12, instances: 3 },
];

const batch = (declarations, value, qualifier = '') => ({
  size: [32, 48],
  positions: POSITIONS,
  draws: DRAWS,
  vertex: essl300(`${declarations}
    in vec4 position;
    ${qualifier} out vec4 colour;
    int drawId() { return gl_DrawID; }
    void main() {
      colour = ${value};
      gl_Position = vec4((position.xy + vec2(0, 3 * drawId() + gl_InstanceID)) / vec2(4, 8) - 1.0, 0, 1);
    }`),
  fragment: essl300(
    `${qualifier} in vec4 colour; out vec4 result; void main() { result = colour; }`,
  ),
});

const IDS = 'vec4(gl_DrawID, gl_VertexID, gl_InstanceID, 1)';
const REVERSED = Array.from({ length: 24 }, (_, i) => 23 - i);

const BATCHES = {
  'the IDs under a first vertex': batch('', IDS),
  'the IDs of an indexed batch': { ...batch('', IDS), indices: REVERSED },
  'the IDs in a flat varying': batch('', IDS, 'flat'),
  'the IDs under a first instance': { ...batch('', IDS), firstInstance: 5 },
  'uniforms, a block and a texture picked by the draw ID': batch(
    `uniform float weights[5]; uniform Tints { vec4 tints[5]; }; uniform sampler2D table; in vec3 instanceShift;`,
    'weights[gl_DrawID] * tints[gl_DrawID] + texelFetch(table, ivec2(gl_DrawID, 1), 0) + instanceShift.xyzx',
  ),
  'the draw ID in ESSL 1.00': {
    size: [32, 24],
    positions: POSITIONS,
    draws: DRAWS,
    vertex: `#extension GL_ANGLE_multi_draw : require
      attribute vec4 position;
      uniform vec3 tints[5];
      varying vec4 colour;
      void main() {
        colour = vec4(tints[gl_DrawID], gl_DrawID);
        gl_Position = vec4((position.xy + vec2(0, gl_DrawID)) / vec2(4, 3) - 1.0, 0, 1);
      }`,
    fragment: 'varying highp vec4 colour; void main() { gl_FragColor = colour; }',
  },
};

const BINDINGS = [
  '--uniform-set',
  '2',
  '--first-uniform-binding',
  '3',
  '--sampler-set',
  '1',
  '--first-sampler-binding',
  '5',
];

export default Object.fromEntries([
  ...['uniform', 'attribute'].flatMap((mode) =>
    Object.entries(BATCHES).map(([name, scene]) => [
      `${name}, as ${mode}`,
      { ...scene, options: ['--draw-id', mode] },
    ]),
  ),
  [
    'chosen groups and bindings',
    { ...BATCHES['uniforms, a block and a texture picked by the draw ID'], options: BINDINGS },
  ],
]);
