// The package that `./dev npm` has built, and folders outside the checkout that use it.

import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

import { ROOT } from './server.js';

export const PACKAGE = path.join(ROOT, 'build/npm/node_modules/esslc');

/** Imports `node/index` or `vite`. */
export const importEntry = (name) => import(pathToFileURL(path.join(PACKAGE, `${name}.js`)));

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'esslc-test-')));
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** A new folder with these files, by their paths. It goes when the process ends. */
export function makeFolder(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, 'project-'));
  writeFiles(folder, files);
  return folder;
}

/** The text of each file below `folder`, by its path. */
export function readFiles(folder, encoding = 'utf8') {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name, fs.readFileSync(path.join(folder, name), encoding)]),
  );
}
