// The inputs of a scene, the same for WebGL and WebGPU. Whatever the scene does not spell out is made
// up from its name, so each side can find the variables through its own reflection.
//
// A scene has `vertex` and `fragment`, and may have:
//   size        [width, height]
//   positions   the attribute `position`, a vec4 for each vertex of a list of triangles
//   indices     and then a draw's `first` is an index into them
//   draws       [{first, count, instances}], one multi-draw batch
//   uniforms    {name: [numbers]}
//   targets     'float', 'sint' or 'uint' for each colour target
//   filter      'nearest' or 'linear', for textures that allow it
//   firstInstance, which only WebGPU has and gl_InstanceID must not show
//   depthTest, depthRange, cullsBack
// An attribute whose name starts with `instance` has the divisor 1.

export const VERTEX_COUNT = 48;

export function withDefaults(scene) {
  return {
    size: [16, 16],
    positions: [
      [-1, -1, 0, 1],
      [3, -1, 0, 1],
      [-1, 3, 0, 1],
    ],
    draws: [{ first: 0, count: scene.positions?.length ?? 3, instances: 1 }],
    uniforms: {},
    targets: ['float'],
    filter: 'linear',
    depthRange: [0, 1],
    ...scene,
  };
}

export const ARRAYS = {
  float: Float32Array,
  sint: Int32Array,
  uint: Uint32Array,
  bool: Uint32Array,
};

/** The kind of number in a GLSL type, and its columns and rows. */
export function shapeOf(type) {
  const kind = { i: 'sint', u: 'uint', b: 'bool' }[type[0]] ?? 'float';
  const [first = 1, second = first] = type.match(/\d/g)?.map(Number) ?? [];
  return type.startsWith('mat')
    ? { kind, columns: first, rows: second }
    : { kind, columns: 1, rows: first };
}

function hash(name, index) {
  let value = index;
  for (const character of name + '...') {
    value = Math.imul(value ^ character.charCodeAt(0), 0x9e3779b1);
    value ^= value >>> 15;
  }
  return value >>> 0;
}

// A bool may be 2, since any bytes but zeros are true.
const MAKERS = {
  float: (bits) => ((bits % 64) - 31.5) / 16,
  sint: (bits) => (bits % 15) - 7,
  uint: (bits) => bits % 15,
  bool: (bits) => [0, 0, 1, 2][bits % 4],
};

function madeUp(name, kind, length) {
  return Array.from({ length }, (_, i) => MAKERS[kind](hash(name, i)));
}

/** A uniform's numbers, column by column. `salt` tells the elements of an array of blocks apart. */
export function uniformValues(scene, { name, type, size }, salt = '') {
  const { kind, columns, rows } = shapeOf(type);
  return scene.uniforms[name] ?? madeUp(salt + name, kind, size * columns * rows);
}

/** The bytes of a block, with `valuesOf(member)` at each member's place. */
export function blockBytes(byteLength, members, valuesOf) {
  // The padding is not zero, so that a read of it shows.
  const { buffer } = new Uint8Array(byteLength).fill(0x42);
  for (const member of members) {
    const { kind, columns, rows } = shapeOf(member.type);
    const words = new ARRAYS[kind](buffer);
    valuesOf(member).forEach((value, i) => {
      const [element, column, row] = [
        Math.floor(i / rows / columns),
        Math.floor(i / rows) % columns,
        i % rows,
      ];
      const [major, minor] = member.rowMajor ? [row, column] : [column, row];
      const offset = member.offset + element * member.arrayStride + major * member.matrixStride;
      words[offset / 4 + minor] = value;
    });
  }
  return buffer;
}

/** One column of an attribute: four numbers for each vertex or instance. */
export function attributeValues(scene, name, kind, column) {
  const values = ARRAYS[kind].from(madeUp(name + column, kind, 4 * VERTEX_COUNT));
  if (name === 'position') values.set(scene.positions.flat());
  return values;
}

export const isInstanced = (name) => name.startsWith('instance');

/** The names of a sampler uniform's elements. */
export function elementsOf({ name, size }) {
  if (!name.endsWith('[0]')) return [name];
  return Array.from({ length: size }, (_, i) => name.replace(/0]$/, `${i}]`));
}

const [REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT] = [0x2901, 0x812f, 0x8370];

/**
 * The texture for a sampler: `kind` is 'float', 'sint', 'uint' or 'depth', and `wraps` has WebGL's
 * enums. Every level has texels of its own, so a wrong level shows.
 */
export function textureFor(scene, name, type) {
  const kind = type.endsWith('Shadow') ? 'depth' : shapeOf(type).kind;
  const dimension =
    { '3D': '3d', Cube: 'cube', Array: '2d-array' }[type.match(/3D|Cube|Array/)] ?? '2d';
  const size = { '2d': [8, 4, 1], '3d': [8, 4, 2], cube: [8, 8, 6], '2d-array': [8, 4, 3] }[
    dimension
  ];
  const Texels = { depth: Uint16Array, sint: Int8Array }[kind] ?? Uint8Array;
  const levels = [0, 1, 2, 3].map((level) => {
    const extent = size.map((side, axis) =>
      axis === 2 && dimension !== '3d' ? side : Math.max(side >> level, 1),
    );
    const length = extent[0] * extent[1] * extent[2] * (kind === 'depth' ? 1 : 4);
    return { extent, texels: Texels.from({ length }, (_, i) => hash(name + level, i)) };
  });
  return {
    kind,
    dimension,
    levels,
    wraps: [0, 1, 2].map((axis) => [REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT][hash(name, axis) % 3]),
    filter: kind.endsWith('int') ? 'nearest' : scene.filter,
  };
}

/** A target's numbers as JSON can carry them. */
export function portable(numbers) {
  return Array.from(numbers, (number) => (Number.isFinite(number) ? number : String(number)));
}
