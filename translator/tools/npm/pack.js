// Makes the package from the sources and the built modules:
//
//   node pack.js FOLDER_OF_MODULES OUT_FOLDER
//
// It leaves OUT_FOLDER/esslc-VERSION.tgz, and the same unpacked as OUT_FOLDER/node_modules/esslc.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { rollup } from 'rollup';
import ts from 'typescript';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const ROOT = path.join(HERE, '../../..');
const COMPILER_OPTIONS = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };

// What a string literal cannot hold as it is, and what minifiers choose to escape.
const ESCAPED = '\0\x07\b\n\v\f\r\x1b"\'`\\<';

/** @param {string[]} parts */
const readText = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

/**
 * The module's bytes in ASCII, for src/embedded.d.ts. The commonest bytes take one character, and
 * the rest two. So gzip shrinks them almost as it would the bytes, where base64 would come out a
 * third larger.
 *
 * @param {Uint8Array} bytes
 */
function embed(bytes) {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const plain = ascii.filter((character) => !ESCAPED.includes(character));
  const [singles, leads] = [plain.slice(0, -2), plain.slice(-2)];
  const codes = [...singles, ...leads.flatMap((lead) => singles.map((next) => lead + next))];

  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte] = (counts[byte] ?? 0) + 1;
  const byFrequency = [...counts.keys()].sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0));
  const alphabet = [...counts.keys()].map((byte) => codes[byFrequency.indexOf(byte)]);
  return `export const SIZE = ${bytes.length};
export const ALPHABET = ${JSON.stringify(alphabet)};
export const TEXT = '${Array.from(bytes, (byte) => alphabet[byte]).join('')}';
`;
}

/**
 * Joins a source and all that it imports in one file, since a browser would otherwise wait for each
 * level of imports in turn. `tsc -p .` checks the sources.
 *
 * @param {string} source
 * @param {string} file
 * @param {Uint8Array} module What `./embedded.js` is to hold
 */
async function writeScript(source, file, module = new Uint8Array()) {
  /** @type {import('rollup').Plugin} */
  const typescript = {
    name: 'typescript',
    resolveId: (name, importer = '') => path.resolve(importer, '..', name.replace(/js$/, 'ts')),
    load(fileName) {
      if (path.basename(fileName) === 'embedded.ts') return embed(module);
      const compilerOptions = { ...COMPILER_OPTIONS, removeComments: true };
      return ts.transpileModule(readText(fileName), { fileName, compilerOptions }).outputText;
    },
  };
  const bundle = await rollup({ input: source, external: /^node:/, plugins: [typescript] });
  await bundle.write({ file, format: file.endsWith('.cjs') ? 'cjs' : 'es' });
}

/**
 * @param {string} fileName
 * @param {string} folder
 */
function writeTypes(fileName, folder) {
  const options = { fileName, compilerOptions: COMPILER_OPTIONS };
  const { outputText } = ts.transpileDeclaration(readText(fileName), options);
  fs.writeFileSync(path.join(folder, `${path.basename(fileName, '.ts')}.d.ts`), outputText);
}

const [modules, out] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (!modules || !out) throw new Error('usage: node pack.js FOLDER_OF_MODULES OUT_FOLDER');

const folder = path.join(out, 'node_modules/esslc');
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });

const source = (/** @type {string} */ stem) => path.join(HERE, 'src', `${stem}.ts`);
const draw = path.join(ROOT, 'builtins/draw/js/draw.ts');

// Browsers get the smaller module, and Node the faster one.
for (const [script, name] of Object.entries({ 'index.js': 'browser', 'node/index.js': 'library' })) {
  const module = fs.readFileSync(path.join(modules, `${name}.wasm`));
  await writeScript(source('index'), path.join(folder, script), module);
}
await writeScript(source('vite'), path.join(folder, 'vite.js'));
await writeScript(draw, path.join(folder, 'draw.js'));
// Node starts CommonJS sooner than a module.
await writeScript(source('cli'), path.join(folder, 'cli.cjs'));
fs.chmodSync(path.join(folder, 'cli.cjs'), 0o755);
for (const file of [...['index', 'types', 'vite', 'options'].map(source), draw]) {
  writeTypes(file, folder);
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
