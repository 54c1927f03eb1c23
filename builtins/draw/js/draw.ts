// WEBGL_multi_draw and ANGLE_instanced_arrays on any WebGL 1 or 2 context.

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

type List = Int32Array | Iterable<number>;

/**
 * Gives the context's `WEBGL_multi_draw`, or else an object with the same calls that draws one by
 * one and supplies `gl_DrawID` to esslc's `auto` output. Like `getExtension`, call it before you
 * compile the shaders. The object goes on working after a lost context is restored.
 *
 * @param drawIdName The name given to `--draw-id-name`, if any.
 */
export function multiDraw(gl: Context, drawIdName = 'esslc_DrawID'): WEBGL_multi_draw {
  const emulate = () => emulateMultiDraw(gl, drawIdName);
  if (!wasAskedLate.has(gl)) wasAskedLate.set(gl, isTooLateForExtension(gl, drawIdName));
  return wasAskedLate.get(gl) ? emulate() : provide(gl, 'WEBGL_multi_draw', emulate);
}

/**
 * Gives the context's `ANGLE_instanced_arrays`, or else an object with the same calls: WebGL 2 has
 * them under other names. The object goes on working after a lost context is restored.
 */
export function instancedArrays(gl: Context): ANGLE_instanced_arrays {
  return provide(gl, 'ANGLE_instanced_arrays', () => emulateInstancedArrays(gl));
}

const wasAskedLate = new WeakMap<Context, boolean>();

// A shader that was compiled before the extension was enabled reads only the uniform, so the
// extension would give all its draws the same ID. Of such shaders, only those in use can be found.
function isTooLateForExtension(gl: Context, drawIdName: string): boolean {
  const probe = findUniform(gl, drawIdName) && gl.createShader(gl.VERTEX_SHADER);
  if (!probe) return false;
  gl.shaderSource(probe, '#extension GL_ANGLE_multi_draw : require\nvoid main() {}');
  gl.compileShader(probe);
  const isEnabled = gl.getShaderParameter(probe, gl.COMPILE_STATUS) as boolean;
  gl.deleteShader(probe);
  return !isEnabled;
}

// Browsers answer both queries without waiting for the GPU, so no location need be kept, and
// relinking leaves nothing stale.
function findUniform(gl: Context, name: string): WebGLUniformLocation | null {
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  return program && gl.getUniformLocation(program, name);
}

const watchedExtensions = new WeakSet();

function provide<T extends object>(gl: Context, name: string, emulate: () => T): T {
  const extension = gl.getExtension(name) as T | null;
  if (!extension) return emulate();
  if (watchedExtensions.has(extension)) return extension;
  watchedExtensions.add(extension);

  // Losing the context kills its extension objects for good, so their calls move to the new ones.
  const revive = () => {
    const successor = (gl.getExtension(name) as T | null) ?? emulate();
    for (const key in successor) {
      const member = successor[key];
      if (typeof member === 'function') extension[key] = member.bind(successor) as typeof member;
    }
  };
  // A capturing listener runs before the page's own, which may compile shaders or draw.
  gl.canvas.addEventListener('webglcontextrestored', revive, true);
  return extension;
}

function emulateInstancedArrays(gl: Context): ANGLE_instanced_arrays {
  // WebGL 1 gets here while its context is lost, so each call asks for the extension again.
  const extension = () => {
    const found = gl.getExtension('ANGLE_instanced_arrays');
    if (!found) raise(gl, gl.INVALID_OPERATION, 'this context cannot draw instances');
    return found;
  };
  return {
    VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE: 0x88fe,
    drawArraysInstancedANGLE(...args) {
      if (isWebGL2(gl)) gl.drawArraysInstanced(...args);
      else extension()?.drawArraysInstancedANGLE(...args);
    },
    drawElementsInstancedANGLE(...args) {
      if (isWebGL2(gl)) gl.drawElementsInstanced(...args);
      else extension()?.drawElementsInstancedANGLE(...args);
    },
    vertexAttribDivisorANGLE(...args) {
      if (isWebGL2(gl)) gl.vertexAttribDivisor(...args);
      else extension()?.vertexAttribDivisorANGLE(...args);
    },
  };
}

function isWebGL2(gl: Context): gl is WebGL2RenderingContext {
  return 'drawArraysInstanced' in gl;
}

/** One of a call's lists, from the offset that came with it. */
interface Slice {
  items: ArrayLike<number>;
  offset: number;
}

interface Batch {
  mode: GLenum;
  /** The type of the indices, if the draws have them. */
  type?: GLenum;
  /** Each draw's first vertex, or the byte offset of its first index. */
  starts: Slice;
  counts: Slice;
  instanceCounts?: Slice;
}

// Arguments are converted as Web IDL does it: any iterable is a list, and numbers wrap to 32 bits.
function slice(list: List, offset: number): Slice {
  const isIndexable = Array.isArray(list) || ArrayBuffer.isView(list);
  return { items: isIndexable ? (list as number[]) : [...list], offset: offset >>> 0 };
}

function item({ items, offset }: Slice, draw: number): number {
  return (items[offset + draw] ?? 0) | 0;
}

function instanceCount({ instanceCounts }: Batch, draw: number): number {
  return instanceCounts ? item(instanceCounts, draw) : 1;
}

function emulateMultiDraw(gl: Context, drawIdName: string): WEBGL_multi_draw {
  // As its specification says, WEBGL_multi_draw enables ANGLE_instanced_arrays too.
  const instancing = instancedArrays(gl);

  function drawOne(batch: Batch, start: number, count: number, instances: number) {
    const { mode, type } = batch;
    if (batch.instanceCounts) {
      if (type === undefined) instancing.drawArraysInstancedANGLE(mode, start, count, instances);
      else instancing.drawElementsInstancedANGLE(mode, count, type, start, instances);
    } else {
      if (type === undefined) gl.drawArrays(mode, start, count);
      else gl.drawElements(mode, count, type, start);
    }
  }

  function draw(batch: Batch, drawCount: number | undefined) {
    if (drawCount === undefined) throw new TypeError('esslc/draw: too few arguments');
    drawCount |= 0;
    if (!validate(gl, batch, drawCount) || drawCount === 0) return;

    const drawId = findUniform(gl, drawIdName);
    let hasDrawn = false;
    for (let i = 0; i < drawCount; i++) {
      const count = item(batch.counts, i);
      const instances = instanceCount(batch, i);
      if (count === 0 || instances === 0) continue;
      if (drawId) gl.uniform1i(drawId, i);
      drawOne(batch, item(batch.starts, i), count, instances);
      hasDrawn = true;
    }
    // A batch of empty draws must still have its mode and the context's state checked.
    if (!hasDrawn) drawOne(batch, 0, 0, 1);
    if (drawId) gl.uniform1i(drawId, 0);
  }

  return {
    multiDrawArraysWEBGL(mode, firsts, firstsAt, counts, countsAt, drawCount) {
      draw({ mode, starts: slice(firsts, firstsAt), counts: slice(counts, countsAt) }, drawCount);
    },
    multiDrawElementsWEBGL(mode, counts, countsAt, type, offsets, offsetsAt, drawCount) {
      const starts = slice(offsets, offsetsAt);
      draw({ mode, type: type >>> 0, starts, counts: slice(counts, countsAt) }, drawCount);
    },
    multiDrawArraysInstancedWEBGL(
      mode,
      firsts,
      firstsAt,
      counts,
      countsAt,
      instances,
      instancesAt,
      drawCount,
    ) {
      const starts = slice(firsts, firstsAt);
      const instanceCounts = slice(instances, instancesAt);
      draw({ mode, starts, counts: slice(counts, countsAt), instanceCounts }, drawCount);
    },
    multiDrawElementsInstancedWEBGL(
      mode,
      counts,
      countsAt,
      type,
      offsets,
      offsetsAt,
      instances,
      instancesAt,
      drawCount,
    ) {
      const starts = slice(offsets, offsetsAt);
      const instanceCounts = slice(instances, instancesAt);
      draw(
        { mode, type: type >>> 0, starts, counts: slice(counts, countsAt), instanceCounts },
        drawCount,
      );
    },
  };
}

// UNSIGNED_BYTE, UNSIGNED_SHORT and UNSIGNED_INT.
const INDEX_SIZES: Partial<Record<GLenum, number>> = { 0x1401: 1, 0x1403: 2, 0x1405: 4 };

// If one draw of a batch is wrong, the extension draws none. So this finds, beforehand, the faults
// that differ from draw to draw. The rest fail every draw alike, and are left to the browser.
function validate(gl: Context, batch: Batch, drawCount: number): boolean {
  const { type, starts, counts, instanceCounts } = batch;
  if (drawCount < 0) return raise(gl, gl.INVALID_VALUE, 'the draw count is negative');

  // Chromium wants the offset inside the list even if there are no draws.
  const isShort = (list?: Slice) => list && list.offset + (drawCount || 1) > list.items.length;
  if (isShort(starts) || isShort(counts) || isShort(instanceCounts)) {
    return raise(gl, gl.INVALID_OPERATION, 'a list is too short for its offset and the draw count');
  }

  const indexSize = type === undefined ? undefined : INDEX_SIZES[type];
  let indexBytes = 0;
  for (let i = 0; i < drawCount; i++) {
    const start = item(starts, i);
    const count = item(counts, i);
    const instances = instanceCount(batch, i);
    if (count < 0 || instances < 0 || (start < 0 && type === undefined)) {
      return raise(gl, gl.INVALID_VALUE, 'a list has a negative item');
    }
    if (indexSize && start % indexSize) {
      return raise(gl, gl.INVALID_OPERATION, 'an offset is no multiple of the size of an index');
    }
    // As in Chromium, a negative offset is a huge one, and an empty draw may point anywhere.
    if (indexSize && count > 0 && instances > 0) {
      indexBytes = Math.max(indexBytes, (start >>> 0) + count * indexSize);
    }
  }
  if (indexBytes === 0 || elementBufferHolds(gl, indexBytes)) return true;
  return raise(gl, gl.INVALID_OPERATION, 'a draw runs past the end of the element buffer');
}

const knownSizes = new WeakMap<WebGLBuffer, number>();

// Asking for a buffer's size waits for the GPU's process, so it is asked again only when the last
// answer is too small. If the buffer has shrunk since, the browser refuses the draws past its end.
function elementBufferHolds(gl: Context, bytes: number): boolean {
  const buffer = gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
  if (!buffer || bytes <= (knownSizes.get(buffer) ?? 0)) return true;
  const size = gl.getBufferParameter(gl.ELEMENT_ARRAY_BUFFER, gl.BUFFER_SIZE) as number;
  knownSizes.set(buffer, size);
  return bytes <= size;
}

const reportedCauses = new Set<string>();

// WebGL has no call that sets an error, so this makes one that can only fail, and changes nothing.
function raise(gl: Context, error: GLenum, cause: string): false {
  if (gl.isContextLost()) return false;
  if (!reportedCauses.has(cause)) {
    reportedCauses.add(cause);
    console.warn(`esslc/draw: ${cause}. WebGL will report this as an error of another call.`);
  }
  if (error === gl.INVALID_VALUE) gl.lineWidth(-1);
  else gl.blendFunc(gl.CONSTANT_COLOR, gl.CONSTANT_ALPHA);
  return false;
}
