// The tarball, installed outside the checkout, as its users meet it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { after, test } from 'node:test';

import { build, createServer } from 'vite';

import { launch } from './support/browser.js';
import { makeFolder, PACKAGE, writeFiles } from './support/package.js';

const USE = `import { check, translate } from 'esslc';
const deep = { name: 'a.vert', text: 'void main() { ' + '('.repeat(5000) };
export const answer = [
  check(deep).diagnostics[0].code,
  translate({ name: 'a.vert', text: 'void main() { gl_PointSize = 1.0 + 2.0; }' }).output.includes('3.0'),
];`;
const ANSWER = ['nesting-limit', true];

const root = makeFolder({
  'package.json': '{"type": "module"}',
  'use.js': USE,
  'worker.js': `import { answer } from './use.js'; postMessage(answer);`,
  'index.html': `<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>`,
  'main.js': `import { answer } from './use.js';
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    window.answers = new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve([answer, data]);
      worker.onerror = reject;
    });`,
});
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: root, encoding: 'utf8', stdio: 'pipe' });

const { version } = JSON.parse(fs.readFileSync(path.join(PACKAGE, 'package.json')));
run(
  'npm',
  'install',
  '--offline',
  '--no-audit',
  '--cache',
  makeFolder(),
  path.join(PACKAGE, `../../esslc-${version}.tgz`),
);

const chromium = await launch('chromium');
after(() => chromium.close());

test('it installs alone, and runs no script', () => {
  const { packages } = JSON.parse(fs.readFileSync(path.join(root, 'package-lock.json')));
  assert.deepEqual(Object.keys(packages), ['', 'node_modules/esslc']);
  assert.ok(!packages['node_modules/esslc'].hasInstallScript);
});

test('npx finds the command, and Node each entry', () => {
  assert.equal(run('npx', '--offline', 'esslc', '--version'), `esslc ${version}\n`);
  const script = `import 'esslc/draw'; import esslc from 'esslc/vite'; import { answer } from './use.js';
    console.log(JSON.stringify([esslc().name, answer]));`;
  assert.deepEqual(JSON.parse(run(process.execPath, '--input-type=module', '-e', script)), [
    'esslc',
    ANSWER,
  ]);
});

test('the types stand alone, and tell right from wrong', () => {
  writeFiles(root, {
    'typed.ts': `/// <reference types="esslc/client" />
      import { check, render, translate } from 'esslc';
      import { multiDraw } from 'esslc/draw';
      import esslc from 'esslc/vite';
      import text from './a.vert';
      import wgsl, { reflection } from './a.vert?target=wgsl&reflect';
      import spirv from './a.vert?target=spirv&reflect';
      import program from './a.vert?target=wgsl&program';
      const source = { name: 'a.vert', text };
      const strings: string[] = [wgsl, program.vertex, translate(source).output, ...check(source).diagnostics.map((d) => render(d))];
      const words: Uint32Array[] = [spirv, translate({ vertex: source, fragment: source }, { target: 'spirv' }).vertex.output];
      console.log(strings, words, reflection.uniforms[0]?.offset, multiDraw, esslc({ target: 'essl' }));
      // @ts-expect-error
      translate(source, { target: 'hlsl' });
      // @ts-expect-error
      check(source).output;
      // @ts-expect-error
      reflection.uniform;`,
  });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const options = ['--strict', '--noEmit', '--skipDefaultLibCheck', '--module', 'nodenext'];
  try {
    run(process.execPath, tsc, ...options, 'typed.ts');
  } catch (error) {
    assert.fail(error.stdout);
  }
});

test('the library runs from a plain module script, in Chromium and in Firefox', async (t) => {
  const firefox = await launch('firefox');
  t.after(() => firefox.close());
  const texts = { '/use.js': USE.replace("'esslc'", "'/esslc/index.js'") };
  const mounts = { '/esslc/': path.join(root, 'node_modules/esslc') };
  for (const browser of [chromium, firefox]) {
    const page = await browser.open({ folder: root, page: 'index.html', texts, mounts });
    assert.deepEqual(await page.evaluate(() => window.answers), [ANSWER, ANSWER]);
  }
});

test('the library runs under an unconfigured Vite, in a page and in a worker', async (t) => {
  const config = { root, configFile: false, logLevel: 'error' };
  await build(config);
  const server = await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await server.listen();
  for (const site of [
    { folder: path.join(root, 'dist'), page: 'index.html' },
    server.resolvedUrls.local[0],
  ]) {
    const page = await chromium.open(site);
    assert.deepEqual(await page.evaluate(() => window.answers), [ANSWER, ANSWER]);
  }
});
