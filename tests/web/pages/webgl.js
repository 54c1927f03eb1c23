// What the pages that draw with WebGL share.

export function createContext(version, width, height, attributes = {}) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', {
    antialias: false,
    ...attributes,
  });
  if (!gl) throw new Error(`this browser has no WebGL ${version}`);
  return gl;
}

/** Makes a context, or every context through its prototype, deny that it has an extension. */
export function hideExtension(gl, hidden) {
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    return name === hidden ? null : getExtension.call(this, name);
  };
}

/** Links `program` from these sources, in place of any that it had, and uses it. */
export function link(gl, program, { vertex, fragment }) {
  for (const shader of gl.getAttachedShaders(program)) gl.detachShader(program, shader);
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

export function upload(gl, target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** Clears the context's errors, and gives their names. */
export function takeErrors(gl) {
  const names = [
    'INVALID_ENUM',
    'INVALID_VALUE',
    'INVALID_OPERATION',
    'INVALID_FRAMEBUFFER_OPERATION',
  ];
  const errors = [];
  for (let code; (code = gl.getError());)
    errors.push(names.find((name) => gl[name] === code) ?? code);
  return errors;
}
