// Shorthands for scenes, whose keys pages/scene.js describes. A scene may also have the `options` of
// the command.

const SAMPLER_TYPES = [
  ...['2D', '3D', 'Cube', '2DArray'].flatMap((shape) =>
    ['', 'i', 'u'].map((kind) => `${kind}sampler${shape}`),
  ),
  ...['2D', 'Cube', '2DArray'].map((shape) => `sampler${shape}Shadow`),
];

const PRECISIONS = ['float', 'int', ...SAMPLER_TYPES]
  .map((type) => `precision highp ${type};`)
  .join(' ');

/** An ESSL 3.00 shader in which everything is `highp`. */
export const essl300 = (text) =>
  `#version 300 es\n#extension GL_ANGLE_multi_draw : enable\n${PRECISIONS}\n${text}`;

export const PLAIN_VERTEX_300 = essl300(
  'in vec4 position; void main() { gl_Position = position; }',
);
export const PLAIN_VERTEX_100 = 'attribute vec4 position; void main() { gl_Position = position; }';

/** Triangles that cover part of the target, with no edge through a pixel's centre. */
export const SLANTED = [
  [-0.93, -0.81, 0.3, 1],
  [1.71, -1.13, -0.7, 2],
  [-0.31, 1.37, 0.9, 1.5],
  [0.91, 0.87, -0.4, 1],
  [0.77, -0.69, 0.6, 1],
  [-0.83, 0.13, 0.1, 1],
];

// `shown` turns any scalar or vector into a colour. An integer keeps a trace of all its bits.
const SHOWN = [1, 2, 3, 4]
  .flatMap((size) => {
    const named = (scalar, prefix) => (size === 1 ? scalar : `${prefix}vec${size}`);
    const padded = (value) => `vec4(${value}${', 0'.repeat(4 - size)})`;
    const remainder = padded(`${named('uint', 'u')}(v) % 997u`);
    return [
      ['float', '', padded('v')],
      ['bool', 'b', padded('v')],
      ['int', 'i', remainder],
      ['uint', 'u', remainder],
    ].map(
      ([scalar, prefix, value]) => `vec4 shown(${named(scalar, prefix)} v) { return ${value}; }`,
    );
  })
  .join('\n');

export const BAND_WIDTH = 4;

/**
 * A scene that shows each of `expressions`, one to a line, in a band of pixels of its own. They may
 * use `row`, from 0 to 7, and `p`, a vec4 that varies across the band.
 */
export function probes(declarations, lines, rest = {}) {
  const expressions = lines.trim().split(/\s*\n\s*/);
  return {
    expressions,
    size: [BAND_WIDTH * expressions.length, 8],
    vertex: PLAIN_VERTEX_300,
    fragment: essl300(`${SHOWN}
      int row;
      vec4 p;
      ${declarations}
      out vec4 result;
      void main() {
        int band = int(gl_FragCoord.x) / ${BAND_WIDTH};
        vec2 at = vec2(mod(gl_FragCoord.x, ${BAND_WIDTH}.0), gl_FragCoord.y);
        row = int(at.y);
        p = vec4(0.213 * at.x - 0.471, 0.317 * at.y - 0.893, 0.131 * at.y + 0.053 * at.x - 0.117, 1.37);
        result = vec4(-9);
        ${expressions.map((each, i) => `{ vec4 v = shown(${each}); if (band == ${i}) result = v; }`).join('\n')}
      }`),
    ...rest,
  };
}
