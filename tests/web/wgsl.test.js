// WGSL output, bound from reflection alone, must draw on WebGPU what its source draws on WebGL.
// ESSLC_SEEDS=N tries more generated programs than the quick default.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';

import { PLAIN_VERTEX_100, PLAIN_VERTEX_300 } from './scenes/build.js';
import draws from './scenes/draws.js';
import language from './scenes/language.js';
import stages from './scenes/stages.js';
import textures from './scenes/textures.js';
import uniforms from './scenes/uniforms.js';
import { launch } from './support/browser.js';
import { ESSLC, translatePrograms } from './support/native.js';
import { assertSamePictures, drawWithWebGL, drawWithWebGPU } from './support/scenes.js';

let browser, page;
before(async () => {
  browser = await launch('chromium');
  page = await browser.open();
});
after(() => browser?.close());

const countDistinct = (pixels) => new Set(pixels.map(String)).size;

for (const [subject, scenes] of Object.entries({ draws, textures, uniforms, stages, language })) {
  describe(subject, () => {
    for (const [name, scene] of Object.entries(scenes)) {
      test(name, async () => {
        const expected = await drawWithWebGL(page, scene);
        assert.ok(countDistinct(expected.flat()) > 5, 'so plain a picture proves nothing');
        assertSamePictures(scene, await drawWithWebGPU(page, scene), expected);
      });
    }
  });
}

test('generated programs compute what a browser promises', async () => {
  const count = Number(process.env.ESSLC_SEEDS ?? 24);
  const printer = path.join(path.dirname(ESSLC), 'esslc_print_programs');
  const texts = execFileSync(printer, [String(count)], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  }).split('\0');
  const sceneOf = (fragment) => ({
    size: [1, 1],
    uniforms: { one: [1] },
    vertex: fragment.startsWith('#version 300') ? PLAIN_VERTEX_300 : PLAIN_VERTEX_100,
    fragment,
  });
  const scenes = Array.from({ length: count }, (_, seed) => sceneOf(texts[2 * seed]));

  const colours = [];
  for (const [seed, translated] of translatePrograms(scenes, 'wgsl').entries()) {
    const expected = await drawWithWebGL(page, sceneOf(texts[2 * seed + 1]));
    const named = { ...scenes[seed], expressions: [`${scenes[seed].fragment}\nSeed ${seed}`] };
    assertSamePictures(named, await drawWithWebGPU(page, scenes[seed], translated), expected);
    colours.push(expected);
  }
  assert.ok(
    countDistinct(colours) > 0.75 * count,
    'programs that all give one colour prove nothing',
  );
});
