// Chromium must take each WGSL snapshot without an error or a warning.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { launch } from './support/browser.js';
import { ROOT } from './support/server.js';

const CASES = path.join(ROOT, 'tests/snapshot/cases');

function snapshots() {
  return readdirSync(CASES)
    .filter((name) => name.endsWith('.txt'))
    .flatMap((name) => {
      const outputs = readFileSync(path.join(CASES, name), 'utf8').split(/^=== /m);
      return outputs.filter((output) => output.startsWith('wgsl')).map((output) => ({ name, code: `// ${output}` }));
    });
}

// Runs in the page.
async function messagesFor(modules) {
  const device = await (await globalThis.navigator.gpu.requestAdapter()).requestDevice();
  const found = [];
  for (const { name, code } of modules) {
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    found.push(...messages.map(({ lineNum, message }) => `${name}:${lineNum}: ${message}`));
  }
  return found;
}

test('the WGSL snapshots compile', async (context) => {
  const modules = snapshots();
  assert.ok(modules.length > 5, 'the snapshots were not found');
  const browser = await launch('chromium');
  context.after(() => browser.close());
  const page = await browser.open();
  assert.deepEqual(await page.evaluate(messagesFor, modules), []);
});
