#!/usr/bin/env node
// `npx esslc`.

import { setFlagsFromString } from 'node:v8';

import { Channel } from './channel.js';
import { openCommand } from './system.js';

const STATUS_OF_TROUBLE = 2;

// V8 optimises a function after a millisecond of running it. In a short run that is three times the
// work of the run itself, and Node waits for it at the end. This allows some tenths of a second.
if (!process.versions.bun) setFlagsFromString('--wasm-tiering-budget=500000000');

try {
  const channel = new Channel();
  const words = process.argv.slice(2);
  openCommand(channel);
  process.exitCode = channel.call('runCommand', words, words.length).value;
} catch (error) {
  console.error(`esslc: error: Node stopped the command: ${String(error)} [internal-error]`);
  process.exitCode = STATUS_OF_TROUBLE;
}
