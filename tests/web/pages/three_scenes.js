// Draws scenes with three.js, and gives their pixels.

import * as THREE from '/node_modules/three/build/three.module.js';

const SIZE = 48;

function pixelsOf(material) {
  const renderer = new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(SIZE, SIZE) });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.debug.onShaderError = (gl, program, ...shaders) => {
    const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error([gl.getProgramInfoLog(program), ...logs].join('\n'));
  };

  const scene = new THREE.Scene();
  scene.fog = new THREE.Fog(0x203040, 2, 5);
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.7, 0.35, 48, 12), material);
  knot.castShadow = knot.receiveShadow = true;
  scene.add(knot);
  for (const [colour, x] of [[0xffc080, 3], [0x4080ff, -3]]) {
    const light = new THREE.DirectionalLight(colour, 2);
    light.position.set(x, 2, 2);
    light.castShadow = true;
    light.shadow.mapSize.set(64, 64);
    scene.add(light);
  }
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 10);
  camera.position.z = 3.2;
  renderer.render(scene, camera);

  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  renderer.dispose();
  return [...new Uint32Array(pixels.buffer)];
}

/** `edits` are the pairs that a program gives to `.replace` before its fragment shader compiles. */
export function drawShaderMaterial(parameters, edits) {
  const { lights, fog } = THREE.UniformsLib;
  const uniforms = THREE.UniformsUtils.merge([lights, fog, { stripes: { value: 9 } }]);
  const material = new THREE.ShaderMaterial({ ...parameters, uniforms, lights: true, fog: true });
  material.onBeforeCompile = (shader) => {
    for (const edit of edits) shader.fragmentShader = shader.fragmentShader.replace(...edit);
  };
  return pixelsOf(material);
}

export function drawRawShaderMaterial(parameters) {
  const uniforms = { stripes: { value: 9 } };
  return pixelsOf(new THREE.RawShaderMaterial({ ...parameters, uniforms, glslVersion: THREE.GLSL3 }));
}

/** With `chunks` in the place of three.js's own. */
export function drawPhysicalMaterial(chunks) {
  const own = { ...THREE.ShaderChunk };
  Object.assign(THREE.ShaderChunk, chunks);
  const material = new THREE.MeshPhysicalMaterial({ roughness: 0.4, clearcoat: 0.5 });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = chunks.meshphysical_vert;
    shader.fragmentShader = chunks.meshphysical_frag;
  };
  const pixels = pixelsOf(material);
  Object.assign(THREE.ShaderChunk, own);
  return pixels;
}
