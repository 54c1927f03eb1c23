// Makes the package from the sources and the built modules:
//
//   node pack.js FOLDER_OF_MODULES OUT_FOLDER
//
// It leaves OUT_FOLDER/esslc-VERSION.tgz, and the same unpacked as OUT_FOLDER/node_modules/esslc.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import ts from 'typescript';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const ROOT = path.join(HERE, '../../..');

// What a string literal cannot hold as it is, and what minifiers choose to escape.
const ESCAPED = '\0\x07\b\n\v\f\r\x1b"\'`\\<';

/** @param {string[]} parts */
const readText = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

/**
 * The module's bytes as a string, for src/embedded.d.ts. The commonest bytes get the characters
 * that take one byte of UTF-8, and the rest get letters that take two. So gzip shrinks them almost
 * as it would the bytes, where base64 would come out a third larger.
 *
 * @param {Uint8Array} bytes
 */
function embed(bytes) {
  const range = (/** @type {number} */ first, /** @type {number} */ count) =>
    Array.from({ length: count }, (_, i) => String.fromCharCode(first + i));
  const ascii = range(0, 128).filter((character) => !ESCAPED.includes(character));
  const characters = [...ascii, ...range(0x100, 256)];

  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte] = (counts[byte] ?? 0) + 1;
  const byFrequency = [...counts.keys()].sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0));
  const alphabet = [...counts.keys()].map((byte) => characters[byFrequency.indexOf(byte)]);
  const text = Array.from(bytes, (byte) => alphabet[byte]).join('');
  return `export const ALPHABET = '${alphabet.join('')}';\nexport const TEXT = '${text}';\n`;
}

/**
 * Writes each source's JavaScript, and its types with their comments. `tsc -p .` checks them.
 *
 * @param {string} folder
 */
function compile(folder) {
  const names = fs.readdirSync(path.join(HERE, 'src')).filter((name) => !name.endsWith('.d.ts'));
  const sources = names.map((name) => path.join(HERE, 'src', name));
  for (const fileName of [...sources, path.join(ROOT, 'builtins/draw/js/draw.ts')]) {
    const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
    const stem = path.basename(fileName, '.ts');
    const code = ts.transpileModule(readText(fileName), {
      fileName,
      compilerOptions: { ...compilerOptions, removeComments: true },
    });
    fs.writeFileSync(path.join(folder, `${stem}.js`), code.outputText, {
      mode: stem === 'cli' ? 0o755 : 0o644,
    });
    if (!['index', 'types', 'vite', 'options', 'draw'].includes(stem)) continue;
    const types = ts.transpileDeclaration(readText(fileName), { fileName, compilerOptions });
    fs.writeFileSync(path.join(folder, `${stem}.d.ts`), types.outputText);
  }
}

const [modules, out] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (!modules || !out) throw new Error('usage: node pack.js FOLDER_OF_MODULES OUT_FOLDER');

const folder = path.join(out, 'node_modules/esslc');
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
compile(folder);

// Browsers get the smaller module. Node gets the faster one, under a copy of the library's scripts.
fs.mkdirSync(path.join(folder, 'node'));
for (const name of ['index.js', 'engine.js', 'channel.js']) {
  fs.copyFileSync(path.join(folder, name), path.join(folder, 'node', name));
}
const embedded = { 'embedded.js': 'browser.wasm', 'node/embedded.js': 'library.wasm' };
for (const [script, module] of Object.entries(embedded)) {
  fs.writeFileSync(path.join(folder, script), embed(fs.readFileSync(path.join(modules, module))));
}

for (const file of [
  path.join(modules, 'command.wasm'),
  path.join(HERE, 'src/client.d.ts'),
  path.join(HERE, 'README.md'),
  path.join(HERE, 'NOTICES.md'),
  path.join(ROOT, 'LICENSE'),
]) {
  fs.writeFileSync(path.join(folder, path.basename(file)), fs.readFileSync(file));
}

const version = /project\(esslc VERSION (\S+)/.exec(readText(ROOT, 'CMakeLists.txt'))?.[1];
const manifest = /** @type {object} */ (JSON.parse(readText(HERE, 'package.json')));
const complete = { name: 'esslc', version, ...manifest };
fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(complete, null, 2)}\n`);

for (const name of fs.readdirSync(out)) {
  if (/^esslc-.*\.tgz$/.test(name)) fs.rmSync(path.join(out, name));
}
execFileSync('npm', ['pack', '--silent', '--pack-destination', out], { cwd: folder });
console.log(path.join(out, `esslc-${version}.tgz`));
