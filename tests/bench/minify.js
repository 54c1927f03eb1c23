// Compares `esslc translate --minify` with two other minifiers, on the .vert and .frag files below
// a folder: node tests/bench/minify.js FOLDER. ESSLC names the command.
//
// Each peer has its strongest setting that keeps the names of uniforms and attributes, and counts
// only on the shaders that both it and esslc accept. Each file is gzipped on its own.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import glslx from 'glslx';
import { spglslAngleCompile } from 'spglsl';

import { ESSLC } from '../web/support/native.js';

// Each gives the minified text, or nothing if it refuses the shader.
const peers = {
  async spglsl(name, text) {
    const source = { mainFilePath: name, mainSourceCode: text };
    const options = { compileMode: 'Optimize', minify: true, mangle: true };
    const result = await spglslAngleCompile({ ...options, ...source });
    return result.valid ? result.output : null;
  },
  glslx(name, text) {
    const { output } = glslx.compile({ name, contents: text }, { renaming: 'internal-only' });
    return output && JSON.parse(output).shaders?.[0]?.contents;
  },
};

/** The minified text of each shader that esslc accepts, by its path below the folder. */
function minifyAll(folder) {
  const scratch = mkdtempSync(join(tmpdir(), 'esslc-minify-'));
  try {
    const options = ['--target', 'essl', '--minify', '--no-link', '--no-config'];
    const paths = [folder, '--base-dir', folder, '--out-dir', scratch];
    const { error } = spawnSync(ESSLC, ['translate', ...options, ...paths], { stdio: 'ignore' });
    if (error) throw error;
    return readdirSync(folder, { recursive: true })
      .filter((name) => /\.(vert|frag)$/.test(name) && existsSync(join(scratch, `${name}.glsl`)))
      .map((name) => [name, readFileSync(join(scratch, `${name}.glsl`), 'utf8')]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function outputOf(peer, name, text) {
  try {
    return await peer(name, text);
  } catch {
    return null; // both throw on some valid shaders
  }
}

function compare(pairs, sizeOf) {
  const total = (side) => pairs.reduce((sum, pair) => sum + sizeOf(pair[side]), 0);
  const [ours, theirs] = [total(0), total(1)];
  return `${ours} / ${theirs} = ${(ours / theirs).toFixed(3)}`;
}

const [folder, ...others] = process.argv.slice(2);
if (!folder || others.length > 0) {
  console.error('usage: node tests/bench/minify.js FOLDER');
  process.exit(2);
}

const outputs = minifyAll(folder);
const table = {};
for (const [label, peer] of Object.entries(peers)) {
  const pairs = [];
  for (const [name, ours] of outputs) {
    const theirs = await outputOf(peer, name, readFileSync(join(folder, name), 'utf8'));
    if (theirs) pairs.push([ours, theirs]);
  }
  table[label] = {
    shaders: `${pairs.length} of ${outputs.length}`,
    'bytes, esslc / peer': compare(pairs, (text) => Buffer.byteLength(text)),
    gzipped: compare(pairs, (text) => gzipSync(text, { level: 9 }).length),
  };
}
console.table(table);
