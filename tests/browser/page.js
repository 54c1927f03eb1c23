// Draws the batches of `job`, which browser_test.cpp defines, with each of its programs. Leaves
// {"pictures": {run: [pixels as text, ...]}} or {"error": message} in the body, or
// {"missing": feature} if the browser lacks one.
'use strict';

const POSITION = 0;
const INSTANCE = 1;

function link(gl, run) {
  const program = gl.createProgram();
  for (const [stage, source] of [[gl.VERTEX_SHADER, run.vertex], [gl.FRAGMENT_SHADER, run.fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw gl.getShaderInfoLog(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, POSITION, 'position');
  gl.bindAttribLocation(program, INSTANCE, 'instance');
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw gl.getProgramInfoLog(program);
  return program;
}

function upload(gl, target, data) {
  gl.bindBuffer(target, gl.createBuffer());
  gl.bufferData(target, data, gl.STATIC_DRAW);
}

function setArray(gl, location, floats, values) {
  upload(gl, gl.ARRAY_BUFFER, new Float32Array(values));
  gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(location);
}

// Gives WebGL 1 the names that WebGL 2 has for instancing.
function addInstancing(gl) {
  const extension = gl.getExtension('ANGLE_instanced_arrays');
  if (!extension) throw {missing: 'ANGLE_instanced_arrays'};
  for (const name of ['drawArraysInstanced', 'drawElementsInstanced', 'vertexAttribDivisor']) {
    gl[name] = extension[name + 'ANGLE'].bind(extension);
  }
}

function multiDraw(extension, {mode, type, indexed, instanced, starts, counts, instances}) {
  const name = `multiDraw${indexed ? 'Elements' : 'Arrays'}${instanced ? 'Instanced' : ''}WEBGL`;
  const lists = indexed ? [counts, 0, type, starts, 0] : [starts, 0, counts, 0];
  extension[name](mode, ...lists, ...(instanced ? [instances, 0] : []), counts.length);
}

// What a page does without the extension.
function loop(gl, uniform, {mode, type, indexed, starts, counts, instances}) {
  counts.forEach((count, i) => {
    gl.uniform1i(uniform, i);
    if (indexed) gl.drawElementsInstanced(mode, count, type, starts[i], instances[i]);
    else gl.drawArraysInstanced(mode, starts[i], count, instances[i]);
  });
  gl.uniform1i(uniform, 0);
}

// Two letters for each byte, from A on.
function picture(gl) {
  const bytes = new Uint8Array(job.size * job.size * 4);
  gl.readPixels(0, 0, job.size, job.size, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const error = gl.getError();
  if (error) throw `GL error ${error}`;
  return Array.from(bytes, byte => String.fromCharCode(65 + (byte >> 4), 65 + (byte & 15))).join('');
}

function picturesOf(run) {
  const canvas = Object.assign(document.createElement('canvas'), {width: job.size, height: job.size});
  const gl = canvas.getContext(job.webgl === 2 ? 'webgl2' : 'webgl', {antialias: false});
  if (!gl) throw {missing: `WebGL ${job.webgl}`};
  if (job.webgl === 1) addInstancing(gl);
  gl.getExtension('OES_element_index_uint');
  const extension = run.hasExtension ? gl.getExtension('WEBGL_multi_draw') : null;
  if (run.hasExtension && !extension) throw {missing: 'WEBGL_multi_draw'};

  const program = link(gl, run);
  gl.useProgram(program);
  gl.uniform1f(gl.getUniformLocation(program, 'columns'), job.columns);
  setArray(gl, POSITION, 2, job.positions);
  setArray(gl, INSTANCE, 3, job.instanceData);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);

  return job.batches.map(batch => {
    upload(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(batch.indexBytes));
    gl.vertexAttribDivisor(INSTANCE, batch.divisor);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (run.loops) loop(gl, gl.getUniformLocation(program, 'esslc_DrawID'), batch);
    else multiDraw(extension, batch);
    return picture(gl);
  });
}

const report = {pictures: {}};
for (const run of job.runs) {
  try {
    report.pictures[run.name] = picturesOf(run);
  } catch (error) {
    if (error.missing) report.missing = error.missing;
    else report.error = `${run.name}: ${error}`.replace(/[<>&]/g, ' ');
  }
}
document.body.textContent = JSON.stringify(report);
