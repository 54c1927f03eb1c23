// Measures the npm package that `./dev npm` has built. Each time is the best of several.
//
//   node tests/bench/npm.js [FOLDER]
//
// The library takes the .vert and .frag files below FOLDER, or else those in shaders/. It needs
// esslc_library_time beside the native command.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { spglslAngleCompile } from 'spglsl';

import { launch } from '../web/support/browser.js';
import { ESSLC } from '../web/support/native.js';
import { importEntry, PACKAGE, readFiles } from '../web/support/package.js';
import { ROOT } from '../web/support/server.js';

const MOST_SHADERS_FOR_SPGLSL = 40;

const require = createRequire(import.meta.url);

function show(label, figure, goal = '') {
  console.log(`${label.padEnd(52)} ${figure.padStart(12)}   ${goal}`);
}

// The best of at least three runs, and of as many as fit in the time.
async function seconds(work, budget = 3) {
  const end = performance.now() + 1000 * budget;
  let best = Infinity;
  for (let runs = 0; runs < 3 || performance.now() < end; runs++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best / 1000;
}

async function measureLibrary(folder) {
  const { check, translate } = await importEntry('node/index');
  const shaders = Object.entries(readFiles(folder))
    .filter(([name]) => /\.(vert|frag)$/.test(name))
    .map(([name, text]) => ({ name, text }));
  const speed = (some, time) => some.reduce((sum, { text }) => sum + text.length, 0) / time / 1e6;
  const timeOf = (some, call, options) =>
    seconds(() => some.forEach((each) => call(each, options)));

  const native = Number(execFileSync(path.join(ESSLC, '../esslc_library_time'), [folder]));
  const checking = await timeOf(shaders, check);
  show('Library in Node, check', `${speed(shaders, checking).toFixed(1)} MB/s`);
  show(
    '  against the native library',
    `${((100 * native) / checking).toFixed(0)}%`,
    'goal 55% or more',
  );
  for (const reflect of [false, true]) {
    const time = await timeOf(shaders, translate, { reflect });
    show(
      `  translate, ${reflect ? 'with' : 'without'} reflection`,
      `${speed(shaders, time).toFixed(1)} MB/s`,
    );
  }

  const spglsl = ({ name, text }) =>
    spglslAngleCompile({ mainFilePath: name, mainSourceCode: text, compileMode: 'Validate' });
  const step = Math.ceil(shaders.length / MOST_SHADERS_FOR_SPGLSL);
  const common = [];
  for (const shader of shaders.filter((_, i) => i % step === 0)) {
    if ((await spglsl(shader)).valid && check(shader).ok) common.push(shader);
  }
  const theirs = await seconds(async () => {
    for (const shader of common) await spglsl(shader);
  });
  const ratio = theirs / (await timeOf(common, check));
  show(
    `spglsl, on ${common.length} shaders that both accept`,
    `${speed(common, theirs).toFixed(2)} MB/s`,
    `esslc is ${ratio.toFixed(0)} x`,
  );
}

// From the start of the import, over loopback and with nothing cached, to a translated shader.
async function measureBrowser() {
  const { length } = gzipSync(fs.readFileSync(path.join(PACKAGE, 'index.js')), { level: 9 });
  show('Browser entry, gzipped', `${(length / 1000).toFixed(0)} KB`, 'goal 450 or less');

  const text = fs.readFileSync(path.join(ROOT, 'tests/bench/shaders/sprite.frag'), 'utf8');
  const browser = await launch('chromium');
  const times = [];
  for (let run = 0; run < 7; run++) {
    const page = await browser.open({ folder: PACKAGE });
    const time = await page.evaluate(async (text) => {
      const start = performance.now();
      const { translate } = await import('/index.js');
      if (!translate({ name: 'sprite.frag', text }).ok) throw new Error('the shader is refused');
      return performance.now() - start;
    }, text);
    times.push(time);
    await page.close();
  }
  await browser.close();
  show(
    '  to its first result, in Chromium',
    `${Math.min(...times).toFixed(0)} ms`,
    'goal 100 or less',
  );
}

async function measureCommand() {
  const cwd = path.join(require.resolve('three'), '../..');
  const timeOf = (program, ...words) =>
    seconds(() => {
      const { status } = spawnSync(program, words, { cwd, stdio: 'ignore' });
      if (status !== 0 && status !== 1) throw new Error(`${program} has failed`);
    });
  const words = ['check', 'examples/jsm'];
  const native = await timeOf(ESSLC, ...words);
  const ours = await timeOf(process.execPath, path.join(PACKAGE, 'cli.cjs'), ...words);
  const beyond = ours - (await timeOf(process.execPath, '--eval', ''));
  show("Command on three.js's examples/jsm, native", `${(1000 * native).toFixed(0)} ms`);
  show(
    "  in Node, beyond Node's own start",
    `${(1000 * beyond).toFixed(0)} ms`,
    `${(beyond / native).toFixed(1)} x; goal 3 or less`,
  );
}

await measureLibrary(process.argv[2] || path.join(ROOT, 'tests/bench/shaders'));
await measureBrowser();
await measureCommand();
