import { multiDraw } from 'esslc/draw';

import fragment from './dahlia.frag?target=essl';
import vertex from './dahlia.vert?target=essl';
import type { Batch, Renderer } from './petals';

export function startWebGL(canvas: HTMLCanvasElement, batch: Batch): Renderer {
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('This browser has no WebGL 2');
  const batches = multiDraw(gl); // first, so that the shaders see the extension

  const program = gl.createProgram();
  attach(gl, program, gl.VERTEX_SHADER, vertex);
  attach(gl, program, gl.FRAGMENT_SHADER, fragment);
  gl.linkProgram(program);
  gl.useProgram(program);

  const point = gl.getAttribLocation(program, 'point');
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, batch.vertices, gl.STATIC_DRAW);
  gl.vertexAttribPointer(point, 3, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(point);

  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  const { firsts, counts } = batch;
  gl.uniform1f(gl.getUniformLocation(program, 'petalCount'), counts.length);
  const clock = gl.getUniformLocation(program, 'seconds');

  return {
    path:
      batches === gl.getExtension('WEBGL_multi_draw') ? 'WEBGL_multi_draw' : "esslc/draw's loop",
    draw(seconds) {
      gl.uniform1f(clock, seconds);
      gl.clear(gl.COLOR_BUFFER_BIT);
      batches.multiDrawArraysWEBGL(gl.TRIANGLE_STRIP, firsts, 0, counts, 0, counts.length);
    },
  };
}

// esslc has checked the source as a browser would, so there is no log to read.
function attach(gl: WebGL2RenderingContext, program: WebGLProgram, stage: GLenum, source: string) {
  const shader = gl.createShader(stage);
  if (!shader) throw new Error('The WebGL context is lost');
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
