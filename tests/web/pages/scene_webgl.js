// Draws a scene's own source with WebGL 2, through the browser's reflection.

import {
  ARRAYS,
  attributeValues,
  blockBytes,
  elementsOf,
  isInstanced,
  portable,
  shapeOf,
  textureFor,
  uniformValues,
  withDefaults,
} from './scene.js';
import { createContext, link, takeErrors, upload } from './webgl.js';

const gl = createContext(2, 1, 1);
const multiDraw = gl.getExtension('WEBGL_multi_draw');
gl.getExtension('EXT_color_buffer_float');
gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);

// From FLOAT_MAT2x3 to `mat2x3`, and from UNSIGNED_INT_SAMPLER_2D_ARRAY to `usampler2DArray`.
const TYPE_NAMES = {};
for (const [constant, scalar, prefix] of [
  ['FLOAT', 'float', ''],
  ['INT', 'int', 'i'],
  ['UNSIGNED_INT', 'uint', 'u'],
  ['BOOL', 'bool', 'b'],
]) {
  TYPE_NAMES[gl[constant]] = scalar;
  for (const n of [2, 3, 4]) TYPE_NAMES[gl[`${constant}_VEC${n}`]] = `${prefix}vec${n}`;
  for (const shape of ['2D', '3D', 'Cube', '2DArray', '2DShadow', 'CubeShadow', '2DArrayShadow']) {
    const words = shape.replace(/\B(Array|Shadow)/g, '_$1').toUpperCase();
    TYPE_NAMES[gl[`${prefix && constant + '_'}SAMPLER_${words}`]] = `${prefix}sampler${shape}`;
  }
}
for (const shape of ['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3']) {
  TYPE_NAMES[gl[`FLOAT_MAT${shape}`]] = `mat${shape}`;
}

const upTo = (length) => Array.from({ length }, (_, i) => i);
const described = ({ name, type, size }) => ({ name, size, type: TYPE_NAMES[type] });

const TEXTURE_FORMATS = {
  float: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
  sint: [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE],
  uint: [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE],
  depth: [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT],
};

function bindTexture({ kind, dimension, levels, wraps, filter }) {
  const target = {
    '2d': gl.TEXTURE_2D,
    '3d': gl.TEXTURE_3D,
    cube: gl.TEXTURE_CUBE_MAP,
    '2d-array': gl.TEXTURE_2D_ARRAY,
  }[dimension];
  const [internalFormat, format, type] = TEXTURE_FORMATS[kind];
  gl.bindTexture(target, gl.createTexture());
  levels.forEach(({ extent: [width, height, depth], texels }, level) => {
    if (dimension === '3d' || dimension === '2d-array') {
      gl.texImage3D(target, level, internalFormat, width, height, depth, 0, format, type, texels);
      return;
    }
    for (const face of upTo(depth)) {
      const image = dimension === 'cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
      gl.texImage2D(
        image,
        level,
        internalFormat,
        width,
        height,
        0,
        format,
        type,
        texels,
        (face * texels.length) / depth,
      );
    }
  });
  const set = (name, value) => gl.texParameteri(target, gl[`TEXTURE_${name}`], value);
  wraps.forEach((wrap, axis) => set(`WRAP_${'STR'[axis]}`, wrap));
  set('MAG_FILTER', filter === 'linear' ? gl.LINEAR : gl.NEAREST);
  set('MIN_FILTER', filter === 'linear' ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST);
  if (kind === 'depth') set('COMPARE_MODE', gl.COMPARE_REF_TO_TEXTURE);
}

function setLooseUniforms(program, scene) {
  let unit = 0;
  for (const i of upTo(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS))) {
    const uniform = described(gl.getActiveUniform(program, i));
    const location = gl.getUniformLocation(program, uniform.name);
    if (!location) continue;
    if (uniform.type.includes('sampler')) {
      const units = elementsOf(uniform).map((name) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        bindTexture(textureFor(scene, name, uniform.type));
        return unit++;
      });
      gl.uniform1iv(location, units);
      continue;
    }
    const values = uniformValues(scene, uniform);
    const { kind, columns, rows } = shapeOf(uniform.type);
    if (columns > 1) gl[`uniformMatrix${uniform.type.slice(3)}fv`](location, false, values);
    else gl[`uniform${rows}${{ float: 'f', uint: 'ui' }[kind] ?? 'i'}v`](location, values);
  }
}

function setBlocks(program, scene) {
  for (const block of upTo(gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS))) {
    const ofBlock = (what) => gl.getActiveUniformBlockParameter(program, block, what);
    const members = Array.from(ofBlock(gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES), (i) => {
      const ask = (what) => gl.getActiveUniforms(program, [i], what)[0];
      return {
        ...described(gl.getActiveUniform(program, i)),
        offset: ask(gl.UNIFORM_OFFSET),
        arrayStride: ask(gl.UNIFORM_ARRAY_STRIDE),
        matrixStride: ask(gl.UNIFORM_MATRIX_STRIDE),
        rowMajor: ask(gl.UNIFORM_IS_ROW_MAJOR),
      };
    });
    const name = gl.getActiveUniformBlockName(program, block);
    const bytes = blockBytes(ofBlock(gl.UNIFORM_BLOCK_DATA_SIZE), members, (member) =>
      uniformValues(scene, member, name),
    );
    gl.bindBufferBase(gl.UNIFORM_BUFFER, block, upload(gl, gl.UNIFORM_BUFFER, bytes));
    gl.uniformBlockBinding(program, block, block);
  }
}

function setAttributes(program, scene) {
  gl.bindVertexArray(gl.createVertexArray());
  for (const i of upTo(gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES))) {
    const { name, type } = described(gl.getActiveAttrib(program, i));
    if (name.startsWith('gl_')) continue;
    const { kind, columns, rows } = shapeOf(type);
    for (const column of upTo(columns)) {
      const location = gl.getAttribLocation(program, name) + column;
      upload(gl, gl.ARRAY_BUFFER, attributeValues(scene, name, kind, column));
      if (kind === 'float') gl.vertexAttribPointer(location, rows, gl.FLOAT, false, 16, 0);
      else
        gl.vertexAttribIPointer(location, rows, kind === 'sint' ? gl.INT : gl.UNSIGNED_INT, 16, 0);
      gl.vertexAttribDivisor(location, isInstanced(name) ? 1 : 0);
      gl.enableVertexAttribArray(location);
    }
  }
}

const TARGET_FORMATS = {
  float: [gl.RGBA32F, gl.RGBA, gl.FLOAT],
  sint: [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT],
  uint: [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT],
};

// A new renderbuffer holds zeros, or the depth 1. A null target is a gap among the locations.
function setTargets({ size, targets }) {
  const attach = (attachment, format) => {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, format, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    return attachment;
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
  gl.drawBuffers(
    targets.map((kind, i) =>
      kind ? attach(gl.COLOR_ATTACHMENT0 + i, TARGET_FORMATS[kind][0]) : gl.NONE,
    ),
  );
  gl.viewport(0, 0, ...size);
}

function drawBatch({ draws, indices }) {
  const [firsts, counts, instances] = ['first', 'count', 'instances'].map((key) =>
    draws.map((draw) => draw[key]),
  );
  if (!indices) {
    multiDraw.multiDrawArraysInstancedWEBGL(
      gl.TRIANGLES,
      firsts,
      0,
      counts,
      0,
      instances,
      0,
      draws.length,
    );
    return;
  }
  upload(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices));
  const offsets = firsts.map((first) => 4 * first);
  multiDraw.multiDrawElementsInstancedWEBGL(
    gl.TRIANGLES,
    counts,
    0,
    gl.UNSIGNED_INT,
    offsets,
    0,
    instances,
    0,
    draws.length,
  );
}

/** Gives each target's numbers, in memory's order. */
export function draw(given) {
  const scene = withDefaults(given);
  const program = link(gl, gl.createProgram(), scene);
  setLooseUniforms(program, scene);
  setBlocks(program, scene);
  setAttributes(program, scene);
  setTargets(scene);
  gl[scene.depthTest ? 'enable' : 'disable'](gl.DEPTH_TEST);
  gl[scene.cullsBack ? 'enable' : 'disable'](gl.CULL_FACE);
  gl.depthRange(...scene.depthRange);
  drawBatch(scene);

  const [width, height] = scene.size;
  const pictures = scene.targets.map((kind, i) => {
    if (!kind) return [];
    const numbers = new ARRAYS[kind](4 * width * height);
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + i);
    gl.readPixels(0, 0, width, height, ...TARGET_FORMATS[kind].slice(1), numbers);
    return portable(numbers);
  });
  gl.deleteProgram(program);
  const errors = takeErrors(gl);
  if (errors.length > 0) throw new Error(`WebGL: ${errors}`);
  return pictures;
}
