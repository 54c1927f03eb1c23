// `npx esslc`, held against the native command.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { ESSLC } from './support/native.js';
import { makeFolder, PACKAGE, readFiles } from './support/package.js';
import { ROOT } from './support/server.js';

const CLI = path.join(PACKAGE, 'cli.cjs');
const SOUND = 'void main() {}\n';

const PROJECT = {
  'esslc.toml': 'include-folders = "lib"\n[defines]\nSIZE = 2.5\n',
  'lib/size.glsl': 'float size() { return SIZE; }\n',
  'a b/天.vert':
    '\uFEFF#include <size.glsl>\r\nvarying float v;\r\nvoid main() { v = size(); }\r\n',
  'a b/天.frag': 'varying lowp float v;\nvoid main() { gl_FragColor = vec4(v); }\n',
  'bad/x.vert': 'void main() { gl_Positon = vec4(0); }\n',
  'bad/app.js': 'const vertexShader = `\nvoid main() { float x = 1; }`;\n',
  'wrong/esslc.toml': 'profil = "webgl1"\n',
  'wrong/a.vert': SOUND,
};

function run(program, cwd, words, input) {
  const { status, stdout, stderr } = spawnSync(program, words, {
    cwd,
    input,
    encoding: 'latin1',
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}

// A record of outputs has their times.
const outputsIn = (folder) =>
  Object.entries(readFiles(folder, 'latin1')).filter(([name]) => !name.includes('.esslc'));

for (const [status, ...words] of [
  [0, '--version'],
  [0, 'translate', '--help'],
  [0, 'check', 'a b'],
  [1, 'check', 'bad', '--colour', 'always'],
  [1, 'check', 'bad', 'a b', '--format', 'json'],
  [1, 'check', 'bad', '--format', 'github'],
  [1, 'check', '--changed', 'lib/size.glsl', 'bad/x.vert', '--config', 'esslc.toml'],
  [0, 'check', '-', '--stage', 'vertex'],
  [0, 'reflect', 'a b'],
  [0, 'bundle', 'a b/天.vert', '--minify'],
  [0, 'translate', '--target', 'spirv', 'a b/天.frag'],
  [0, 'translate', '--target', 'glsl330', 'a b', '--out-dir', 'out/deep', '--depfile', 'out.d'],
  [0, 'translate', '--target', 'spirv', 'a b', '--embed', 'shaders.h'],
  [2, 'translate', '--target', 'essl', 'a b/天.vert', '-o', 'lib/size.glsl'],
  [2, 'check', 'wrong'],
  [2, 'check', 'missing.vert'],
  [2, 'check', '--profle', 'webgl1', '.'],
]) {
  test(`esslc ${words.join(' ')}`, () => {
    const [ours, native] = [CLI, ESSLC].map((program) => {
      const cwd = makeFolder(PROJECT);
      return { ...run(program, cwd, words, SOUND), files: outputsIn(cwd) };
    });
    assert.deepEqual(ours, native);
    assert.equal(ours.status, status);
  });
}

test("the checkout's shaders give the same bytes for each target", () => {
  const inputs = ['tests/bench/shaders', 'examples/renderer'];
  for (const options of [['essl', '--minify'], ['glsl330'], ['spirv'], ['wgsl']]) {
    const [ours, native] = [CLI, ESSLC].map((program) => {
      const out = makeFolder();
      run(program, ROOT, ['translate', ...inputs, '--out-dir', out, '--target', ...options]);
      return outputsIn(out);
    });
    assert.ok(ours.length >= 4);
    assert.deepEqual(ours, native);
  }
});

test('what needs the bridge says that the package leaves it out', () => {
  const cwd = makeFolder({ 'a.vert': SOUND, 'b.comp': `#version 450\n${SOUND}` });
  for (const words of [
    ['translate', '--target', 'msl', 'a.vert'],
    ['check', 'b.comp'],
  ]) {
    const { status, stderr } = run(CLI, cwd, words);
    assert.equal(status, 1);
    assert.match(stderr, /which the npm package leaves out[^]*help: .*native esslc/);
  }
});

test('an output keeps its link and its permissions, and a stale one goes', () => {
  const cwd = makeFolder({ 'in/a.vert': SOUND, 'in/b.vert': SOUND, 'real.glsl': '' });
  fs.chmodSync(path.join(cwd, 'real.glsl'), 0o600);
  fs.symlinkSync('real.glsl', path.join(cwd, 'link.glsl'));
  fs.symlinkSync('..', path.join(cwd, 'in/loop'));
  const translate = (...words) =>
    assert.equal(run(CLI, cwd, ['translate', '--target', 'essl', ...words]).status, 0);
  translate('in/a.vert', '-o', 'link.glsl');
  assert.match(fs.readFileSync(path.join(cwd, 'real.glsl'), 'utf8'), /main/);
  assert.equal(fs.statSync(path.join(cwd, 'real.glsl')).mode & 0o777, 0o600);

  translate('in', '--out-dir', 'out');
  fs.rmSync(path.join(cwd, 'in/b.vert'));
  const lock = path.join(cwd, 'out/.esslc-lock'); // as a killed run leaves it
  fs.writeFileSync(lock, '');
  fs.utimesSync(lock, 0, 0);
  translate('in', '--out-dir', 'out');
  assert.deepEqual(
    outputsIn(path.join(cwd, 'out')).map(([name]) => name),
    ['a.vert.glsl'],
  );
  assert.ok(!fs.existsSync(lock));
});

const LARGE = { 'a.vert': 'float x;\n'.repeat(200_000) };

test('pipes that are slow and do not block lose nothing', async () => {
  // A Node parent, such as npx, makes the pipes that it shares non-blocking.
  const parent = `const child = require('node:child_process').spawn(${JSON.stringify(CLI)},
    ['preprocess', '-'], { stdio: 'inherit' });
    process.stdout; process.stdin.pause();`;
  const child = spawn(process.execPath, ['-e', parent], { stdio: ['pipe', 'pipe', 'inherit'] });
  await setTimeout(500);
  child.stdin.end(LARGE['a.vert']);
  await setTimeout(500);
  assert.equal((await text(child.stdout)).match(/float x;/g).length, 200_000);
});

test('a closed pipe ends the run in silence, and a full disk with a message', async () => {
  const cwd = makeFolder(LARGE);
  const child = spawn(CLI, ['preprocess', 'a.vert'], { cwd });
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  assert.deepEqual([errors, status], ['', 141]);
  if (!fs.existsSync('/dev/full')) return;
  const stdio = ['ignore', fs.openSync('/dev/full', 'w'), 'pipe'];
  assert.throws(
    () => execFileSync(CLI, ['preprocess', 'a.vert'], { cwd, stdio, encoding: 'utf8' }),
    {
      status: 2,
      stderr: /cannot be written: No space left/,
    },
  );
});

test('an interrupted run leaves no temporary file, and ends by its signal', async () => {
  const cwd = makeFolder(
    Object.fromEntries(Array.from({ length: 1500 }, (_, i) => [`in/${i}.vert`, SOUND])),
  );
  fs.mkdirSync(path.join(cwd, 'out'));
  const watcher = fs.watch(path.join(cwd, 'out'));
  const child = spawn(CLI, ['translate', '--target', 'essl', 'in', '--out-dir', 'out'], { cwd });
  await once(watcher, 'change');
  child.kill('SIGINT');
  watcher.close();
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
  assert.deepEqual(
    fs.readdirSync(path.join(cwd, 'out')).filter((name) => /tmp$|lock$/.test(name)),
    [],
  );
});
