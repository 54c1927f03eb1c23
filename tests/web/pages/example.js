// The page of example.test.js. It loads before the app, and takes over its clock.

import { hideExtension } from './webgl.js';

if (new URLSearchParams(location.search).has('loop')) {
  hideExtension(WebGL2RenderingContext.prototype, 'WEBGL_multi_draw');
}

let nextFrame;
window.requestAnimationFrame = (callback) => (nextFrame = callback);

/** Draws one frame. Gives the app's status, and the canvas over black as RGBA in base 64. */
export async function capture(milliseconds) {
  const status = document.querySelector('[role=status]');
  while (!status.textContent) await new Promise((resolve) => setTimeout(resolve, 20));
  if (!nextFrame) throw new Error(status.textContent);
  nextFrame(milliseconds);

  const canvas = document.querySelector('canvas');
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  copy.fillRect(0, 0, width, height);
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  return { status: status.textContent, pixels: new Uint8Array(data.buffer).toBase64() };
}
