// Draws a scene's source with WebGL and its WGSL with WebGPU, and compares the two.

import assert from 'node:assert/strict';

import { BAND_WIDTH } from '../scenes/build.js';
import { call } from './browser.js';
import { translatePrograms } from './native.js';

// Both APIs draw on SwiftShader, but need not do a sum in the same order.
const isClose = (a, b) => a === b || Math.abs(a - b) <= 2e-3 + 1e-4 * Math.abs(a);

function chunks(list, length) {
  return Array.from({ length: list.length / length }, (_, i) =>
    list.slice(i * length, (i + 1) * length),
  );
}

/** Gives the pixels of each target, as WebGL draws them. */
export async function drawWithWebGL(page, scene) {
  const [shaders] = scene.needsEssl300 ? translatePrograms([scene], 'essl300') : [{}];
  const pictures = await call(page, '/tests/web/pages/scene_webgl.js', 'draw', {
    ...scene,
    ...shaders,
  });
  return pictures.map((numbers) => chunks(numbers, 4));
}

/** Gives the pixels of each target, as WebGPU draws them. */
export async function drawWithWebGPU(
  page,
  scene,
  translated = translatePrograms([scene], 'wgsl', ...(scene.options ?? []))[0],
) {
  const pictures = await call(page, '/tests/web/pages/scene_webgpu.js', 'draw', scene, translated);
  return pictures.map((numbers) => chunks(numbers, 4));
}

/** Fails with the first wrong pixel of each target, or of each of the scene's expressions. */
export function assertSamePictures(scene, fromWebGPU, fromWebGL) {
  const [width] = scene.size ?? [16];
  const faults = new Map();
  fromWebGL.forEach((expected, target) => {
    const rows = chunks(fromWebGPU[target], width);
    const actual = (scene.options?.includes('--flip-y') ? rows.reverse() : rows).flat();
    assert.equal(actual.length, expected.length, `the pixels of target ${target}`);
    expected.forEach((pixel, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      const subject = scene.expressions?.[Math.floor(x / BAND_WIDTH)] ?? `target ${target}`;
      if (
        faults.has(subject) ||
        pixel.every((number, channel) => isClose(number, actual[i][channel]))
      )
        return;
      faults.set(
        subject,
        `${subject} at (${x}, ${y}): WebGL has ${pixel}, and WebGPU ${actual[i]}`,
      );
    });
  });
  if (faults.size > 0) assert.fail([...faults.values()].join('\n'));
}
