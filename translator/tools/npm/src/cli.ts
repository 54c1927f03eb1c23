#!/usr/bin/env node
// `npx esslc`.

import { Channel } from './channel.js';
import { openCommand } from './system.js';

const STATUS_OF_TROUBLE = 2;

try {
  const channel = new Channel();
  const words = process.argv.slice(2);
  openCommand(channel);
  process.exitCode = channel.call('runCommand', words, words.length).value;
} catch (error) {
  console.error(`esslc: error: Node stopped the command: ${String(error)} [internal-error]`);
  process.exitCode = STATUS_OF_TROUBLE;
}
