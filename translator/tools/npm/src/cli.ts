#!/usr/bin/env node
// `npx esslc`.

import { setFlagsFromString } from 'node:v8';

import { Channel } from './channel.js';
import { openCommand } from './system.js';

const STATUS_OF_TROUBLE = 2;

// Left alone, V8 spends three times as long on optimising the module as a short run takes, and Node
// waits for that at the end. It would also validate all the functions, of which few are called.
if (!process.versions.bun) {
  setFlagsFromString('--wasm-tiering-budget=1000000000 --wasm-lazy-validation');
}

try {
  const channel = new Channel();
  const words = process.argv.slice(2);
  openCommand(channel);
  process.exitCode = channel.call('runCommand', words, words.length).value;
} catch (error) {
  console.error(`esslc: error: Node stopped the command: ${String(error)} [internal-error]`);
  process.exitCode = STATUS_OF_TROUBLE;
}
