// The page of draw.test.js. Each vertex is a point: its column is its index, its row is gl_DrawID,
// and instance n adds 2^n to the pixel.

import { instancedArrays, multiDraw } from '/esslc-draw.js';

import { createContext, hideExtension, link, takeErrors, upload } from './webgl.js';

const COLUMNS = 16;
const ROWS = 8;
const [COLUMN, WEIGHT] = [0, 1];

const INDEX_ARRAYS = { 0x1401: Uint8Array, 0x1403: Uint16Array, 0x1405: Uint32Array };

const LIST_KINDS = {
  plain: (items) => items,
  int32: (items) => Int32Array.from(items),
  uint32: (items) => Uint32Array.from(items),
  float64: (items) => Float64Array.from(items),
  iterator: (items) => items.values(),
};

function linkScene(gl, program, shaders) {
  gl.bindAttribLocation(program, COLUMN, 'column');
  gl.bindAttribLocation(program, WEIGHT, 'weight');
  return link(gl, program, shaders);
}

function setUp(gl, instancing, shaders) {
  gl.getExtension('OES_element_index_uint');
  const program = linkScene(gl, gl.createProgram(), shaders);
  for (const [location, value] of [
    [COLUMN, (i) => i],
    [WEIGHT, (i) => 2 ** i / 255],
  ]) {
    upload(
      gl,
      gl.ARRAY_BUFFER,
      new Float32Array(COLUMNS).map((_, i) => value(i)),
    );
    gl.vertexAttribPointer(location, 1, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  }
  instancing.vertexAttribDivisorANGLE(WEIGHT, 1);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
  return program;
}

// Index i names the vertex COLUMNS - 1 - i.
function indices(type, length = COLUMNS) {
  return new (INDEX_ARRAYS[type] ?? Uint8Array)(length).map((_, i) => COLUMNS - 1 - i);
}

function open({ version, hidden }) {
  const gl = createContext(version, COLUMNS, ROWS);
  if (hidden) hideExtension(gl, hidden);
  return gl;
}

function openScene(setting, drawIdName) {
  const gl = open(setting);
  const batches = multiDraw(gl, drawIdName);
  const instancing = instancedArrays(gl);
  return { gl, batches, instancing, program: setUp(gl, instancing, setting.shaders) };
}

// Gives what `draw` did: its errors, and each lit pixel under the key `row,column`.
function observe(gl, draw) {
  gl.clear(gl.COLOR_BUFFER_BIT);
  const thrown = [];
  try {
    draw();
  } catch (error) {
    thrown.push(error.name);
  }
  const errors = [...thrown, ...takeErrors(gl)];
  const bytes = new Uint8Array(COLUMNS * ROWS * 4);
  gl.readPixels(0, 0, COLUMNS, ROWS, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const pixels = {};
  for (let i = 0; i < COLUMNS * ROWS; i++) {
    if (bytes[4 * i]) pixels[[Math.floor(i / COLUMNS), i % COLUMNS]] = bytes[4 * i];
  }
  return { errors, pixels };
}

// Each spoils the state for one draw.
const SPOILERS = {
  noProgram: (gl) => gl.useProgram(null),
  noElementBuffer: (gl) => gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, null),
  incompleteFramebuffer: (gl) => gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer()),
};

/** Makes each call `{method, args, type, lists, spoiler}`, of either extension. */
export function makeCalls(setting, calls) {
  const { gl, batches, instancing, program } = openScene(setting);
  return calls.map(({ method, args, type, lists = 'plain', spoiler }) => {
    gl.useProgram(program);
    upload(gl, gl.ELEMENT_ARRAY_BUFFER, indices(type));
    const converted = args.map((each) => (Array.isArray(each) ? LIST_KINDS[lists](each) : each));
    return observe(gl, () => {
      SPOILERS[spoiler]?.(gl);
      (method in batches ? batches : instancing)[method](...converted);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    });
  });
}

/** Says which of the two objects are the browser's own, and lists their members. */
export function describeObjects(setting) {
  const gl = open(setting);
  const describe = (object, name) => {
    const members = [];
    for (const key in object)
      members.push(typeof object[key] === 'function' ? key : `${key}=${object[key]}`);
    return { isOwn: object === gl.getExtension(name), members: members.sort() };
  };
  const batches = multiDraw(gl);
  // The constant 0x88FE is an error unless multiDraw has enabled instancing.
  const divisor = gl.getVertexAttrib(0, 0x88fe);
  return {
    divisor,
    batches: describe(batches, 'WEBGL_multi_draw'),
    instancing: describe(instancedArrays(gl), 'ANGLE_instanced_arrays'),
  };
}

const drawThree = (gl, batches) =>
  observe(gl, () => batches.multiDrawArraysWEBGL(gl.POINTS, [4, 5, 6], 0, [1, 1, 1], 0, 3));

export function drawThenDrawPlainly(setting, drawIdName) {
  const { gl, batches } = openScene(setting, drawIdName);
  return [drawThree(gl, batches), observe(gl, () => gl.drawArrays(gl.POINTS, 9, 1))];
}

/** Asks for the object only once the program is in use, and twice. */
export function askLate(setting, enablesFirst) {
  const gl = open(setting);
  if (enablesFirst) gl.getExtension('WEBGL_multi_draw');
  setUp(gl, instancedArrays(gl), setting.shaders);
  const first = drawThree(gl, multiDraw(gl));
  const isOwn = gl.getExtension('WEBGL_multi_draw') === multiDraw(gl);
  return { isOwn, draws: [first, drawThree(gl, multiDraw(gl))] };
}

/** Draws after each change of the program: relinked, another one, and deleted while in use. */
export function changePrograms(setting, withoutDrawId) {
  const { gl, batches, program } = openScene(setting);
  const changes = [
    () => {},
    () => linkScene(gl, program, withoutDrawId),
    () => linkScene(gl, program, setting.shaders),
    () => linkScene(gl, gl.createProgram(), withoutDrawId),
    () => gl.useProgram(program),
    () => gl.deleteProgram(program),
  ];
  return changes.map((change) => (change(), drawThree(gl, batches)));
}

/** Draws indices 0 and 11 from one element buffer, which takes each of `lengths` in turn. */
export function resizeElementBuffer(setting, lengths) {
  const { gl, batches } = openScene(setting);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  const type = gl.UNSIGNED_BYTE;
  return lengths.map((length) => {
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices(type, length), gl.STATIC_DRAW);
    return observe(gl, () =>
      batches.multiDrawElementsWEBGL(gl.POINTS, [1, 1], 0, type, [0, 11], 0, 2),
    );
  });
}

/**
 * Loses and restores the context twice, and each time draws from the page's own listener. It draws
 * with the objects that it was given at the start, and with some that it asked for during the loss.
 */
export async function loseAndRestore(setting) {
  const gl = open(setting);
  const loser = gl.getExtension('WEBGL_lose_context');
  const objects = [];
  const results = [];
  let finish;
  gl.canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    objects.push([multiDraw(gl), instancedArrays(gl)]);
    for (const [batches] of objects)
      batches.multiDrawArraysInstancedWEBGL(gl.POINTS, [0], 0, [1], 0, [1], 0, 1);
    setTimeout(() => loser.restoreContext());
  });
  gl.canvas.addEventListener('webglcontextrestored', () => {
    takeErrors(gl);
    for (const [batches, instancing] of objects) {
      setUp(gl, instancing, setting.shaders);
      const draw = () =>
        batches.multiDrawArraysInstancedWEBGL(gl.POINTS, [4, 5], 0, [1, 1], 0, [1, 2], 0, 2);
      results.push(observe(gl, draw));
    }
    setTimeout(finish);
  });
  objects.push([multiDraw(gl), instancedArrays(gl)]);
  for (let round = 0; round < 2; round++) {
    await new Promise((resolve, reject) => {
      finish = resolve;
      window.onerror = (message) => reject(new Error(message));
      loser.loseContext();
    });
  }
  return results;
}

/** Gives the names of the context's parameters that good and bad batches changed. */
export function changedState(setting) {
  const { gl, batches } = openScene(setting);
  upload(gl, gl.ELEMENT_ARRAY_BUFFER, indices(gl.UNSIGNED_BYTE));
  const names = Object.keys(Object.getPrototypeOf(gl)).filter(
    (name) => typeof gl[name] === 'number',
  );
  const comparable = (value) =>
    ArrayBuffer.isView(value) || Array.isArray(value) ? value.join() : value;
  const snapshot = () => names.map((name) => comparable(gl.getParameter(gl[name])));
  const before = snapshot();
  for (const offsets of [[0, 1], [0, -1], [0, 99], [0]]) {
    batches.multiDrawElementsInstancedWEBGL(
      gl.POINTS,
      [1, 1],
      0,
      gl.UNSIGNED_BYTE,
      offsets,
      0,
      [1, 2],
      0,
      2,
    );
  }
  const after = snapshot();
  return names.filter((_, i) => before[i] !== after[i]);
}

/** Gives the errors after a fault of the page's own, and then a good batch. */
export function keepEarlierError(setting) {
  const { gl, batches } = openScene(setting);
  gl.enable(gl.POINTS);
  return drawThree(gl, batches).errors;
}
