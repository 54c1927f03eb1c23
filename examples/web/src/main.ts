import { growPetals } from './petals';
import { startWebGL } from './webgl';
import { startWebGPU } from './webgpu';

const canvas = document.querySelector('canvas')!;
const status = document.querySelector('p')!;

try {
  const petals = growPetals(240);
  const start = new URLSearchParams(location.search).has('webgpu') ? startWebGPU : startWebGL;
  const renderer = await start(canvas, petals);
  status.textContent = `${petals.counts.length} meshes, drawn by ${renderer.path}`;

  requestAnimationFrame(function frame(milliseconds) {
    renderer.draw(milliseconds / 1000);
    requestAnimationFrame(frame);
  });
} catch (error) {
  status.textContent = String(error);
}
