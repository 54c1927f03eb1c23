// examples/web, built by Vite with the package, draws one picture by every path.

import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { after, before, test } from 'node:test';

import { build } from 'vite';

import { call, launch } from './support/browser.js';
import { ROOT } from './support/server.js';

const PAGE_SCRIPT = '/pages/example.js';

let folder, site, chromium, reference;

async function capture(browser, query = '', milliseconds = 2000) {
  const page = await browser.open({ ...site, page: `index.html${query}` });
  const { status, pixels } = await call(page, PAGE_SCRIPT, 'capture', milliseconds);
  return { status, pixels: Buffer.from(pixels, 'base64') };
}

// The share of the picture's pixels in which a channel is more than `levels` from the reference.
function shareThatDiffers({ pixels }, levels) {
  assert.equal(pixels.length, reference.pixels.length);
  let count = 0;
  for (let i = 0; i < pixels.length; i += 4) {
    if (
      [0, 1, 2].some(
        (channel) => Math.abs(pixels[i + channel] - reference.pixels[i + channel]) > levels,
      )
    )
      count++;
  }
  return count / (pixels.length / 4);
}

before(async () => {
  // In this folder, `esslc` is the built package.
  folder = await mkdtemp(path.join(ROOT, 'build/npm/example-'));
  const filter = (source) => path.basename(source) !== 'node_modules';
  await cp(path.join(ROOT, 'examples/web'), folder, { recursive: true, filter });
  await build({ root: folder, logLevel: 'warn' });

  const html = await readFile(path.join(folder, 'dist/index.html'), 'utf8');
  site = {
    folder: path.join(folder, 'dist'),
    mounts: { '/pages/': path.join(import.meta.dirname, 'pages') },
    texts: {
      '/index.html': html.replace(
        '<script',
        `<script type="module" src="${PAGE_SCRIPT}"></script>$&`,
      ),
    },
  };
  chromium = await launch('chromium', { showsWebGPU: true });
  reference = await capture(chromium);
});

after(async () => {
  await chromium?.close();
  if (folder) await rm(folder, { recursive: true });
});

test("Chromium's extension draws a flower, which moves", async () => {
  assert.equal(reference.status, '240 meshes, drawn by WEBGL_multi_draw');
  // If every petal had the same ID, they would lie on top of each other.
  assert.ok(shareThatDiffers({ pixels: Buffer.alloc(reference.pixels.length) }, 16) > 0.5);
  assert.ok(shareThatDiffers(await capture(chromium, '', 2500), 16) > 0.05);
});

test('Chromium without the extension draws the same bytes', async () => {
  const picture = await capture(chromium, '?loop');
  assert.equal(picture.status, "240 meshes, drawn by esslc/draw's loop");
  assert.equal(shareThatDiffers(picture, 0), 0);
});

// Another rasteriser rounds vertices in its own way, which shows at the petals' edges.
test('Firefox draws the same picture', async (t) => {
  const firefox = await launch('firefox');
  t.after(() => firefox.close());
  const picture = await capture(firefox);
  assert.equal(picture.status, "240 meshes, drawn by esslc/draw's loop");
  assert.ok(shareThatDiffers(picture, 8) < 0.001);
});

test('WebGPU draws the same picture', async () => {
  const picture = await capture(chromium, '?webgpu');
  assert.equal(picture.status, '240 meshes, drawn by WebGPU');
  assert.ok(shareThatDiffers(picture, 2) < 0.0001);
});
