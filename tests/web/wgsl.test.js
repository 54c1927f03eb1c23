// WGSL output, bound from reflection alone, must draw on WebGPU what its source draws on WebGL.
// ESSLC_SEEDS=N tries more generated programs than the quick default. Seed 10 then fails on
// Chromium 156, whose SwiftShader can find `ivec2(7, 3) != zeros.xy` false, under either API.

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

// Chromium does not always keep the order of operands in a source. So WebGL draws esslc's ESSL,
// which the property test holds against a form with one operation to a statement.
test('generated programs compute what they do on WebGL', async () => {
  const printer = path.join(path.dirname(ESSLC), 'esslc_print_programs');
  const printed = execFileSync(printer, [process.env.ESSLC_SEEDS ?? '10'], { maxBuffer: Infinity });
  const scenes = String(printed)
    .split('\0')
    .slice(0, -1)
    .map((fragment) => ({
      size: [1, 1],
      uniforms: { one: [1] },
      vertex: fragment.startsWith('#version 300') ? PLAIN_VERTEX_300 : PLAIN_VERTEX_100,
      fragment,
      expressions: [fragment],
    }));
  const essl = translatePrograms(scenes, 'essl300');
  const plain = translatePrograms(scenes, 'wgsl');
  const minified = translatePrograms(scenes, 'wgsl', '--minify');

  const colours = [];
  for (const [i, scene] of scenes.entries()) {
    const expected = await drawWithWebGL(page, { ...scene, ...essl[i] });
    for (const wgsl of [plain[i], minified[i]]) {
      assertSamePictures(scene, await drawWithWebGPU(page, scene, wgsl), expected);
    }
    colours.push(expected);
  }
  assert.ok(
    countDistinct(colours) > 0.75 * scenes.length,
    'one colour for all would prove nothing',
  );
});
