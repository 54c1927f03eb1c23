// The page of draw.js.

import { multiDraw } from '/esslc-draw.js';

import { createContext, hideExtension, link, takeErrors, upload } from '../web/pages/webgl.js';

const BATCH_SIZES = [1, 100, 1000];
const DRAWS_IN_A_RUN = 10_000;
const RUNS = 5;

// Gives each call's best times, in microseconds for a batch.
function time(gl, draw, batchSize) {
  const batches = DRAWS_IN_A_RUN / batchSize;
  let [inPage, untilDrawn] = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    for (let i = 0; i < batches; i++) draw();
    inPage = Math.min(inPage, performance.now() - start);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    untilDrawn = Math.min(untilDrawn, performance.now() - start);
  }
  const errors = takeErrors(gl);
  if (errors.length > 0) throw new Error(errors.join());
  const microseconds = (total) => Number(((1000 * total) / batches).toPrecision(3));
  return `${microseconds(inPage)} (${microseconds(untilDrawn)})`;
}

export function measure(shaders) {
  const gl = createContext(2, 1, 1);
  const extension = gl.getExtension('WEBGL_multi_draw');
  hideExtension(gl, 'WEBGL_multi_draw');
  const emulation = multiDraw(gl);
  const drawId = gl.getUniformLocation(link(gl, gl.createProgram(), shaders), 'esslc_DrawID');
  upload(gl, gl.ARRAY_BUFFER, new Float32Array([0, 0, 0.1, 0, 0, 0.1]));
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  upload(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint16Array([0, 1, 2]));

  const rows = {};
  for (const size of BATCH_SIZES) {
    const counts = new Int32Array(size).fill(3);
    const offsets = new Int32Array(size);
    const batchOf = (object) => () =>
      object.multiDrawElementsWEBGL(gl.TRIANGLES, counts, 0, gl.UNSIGNED_SHORT, offsets, 0, size);
    const loop = () => {
      for (let i = 0; i < size; i++) {
        gl.uniform1i(drawId, i);
        gl.drawElements(gl.TRIANGLES, counts[i], gl.UNSIGNED_SHORT, offsets[i]);
      }
      gl.uniform1i(drawId, 0);
    };
    rows[`indexed draws: ${size}`] = {
      extension: extension ? time(gl, batchOf(extension), size) : 'none',
      'plain loop': time(gl, loop, size),
      emulation: time(gl, batchOf(emulation), size),
    };
  }
  return rows;
}
