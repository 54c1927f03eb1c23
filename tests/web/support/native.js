// The native command, which `ESSLC` names.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { ROOT } from './server.js';

export const ESSLC = path.resolve(process.env.ESSLC ?? path.join(ROOT, 'build/bin/esslc'));

/**
 * Translates each `{vertex, fragment}` of `programs`, in one run of the command. Gives
 * `{vertex, fragment, reflection}` for each, or throws the command's diagnostics.
 */
export function translatePrograms(programs, target, ...options) {
  const folder = mkdtempSync(path.join(tmpdir(), 'esslc-test-'));
  const run = (...words) =>
    execFileSync(ESSLC, [...words, '--no-config', '--target', target, ...options], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
  try {
    const files = programs.flatMap(({ vertex, fragment }, i) => {
      writeFileSync(path.join(folder, `${i}.vert`), vertex);
      writeFileSync(path.join(folder, `${i}.frag`), fragment);
      return [`${i}.vert`, `${i}.frag`];
    });
    run('translate', ...files, '--out-dir', 'out');
    const reflections = JSON.parse(run('reflect', ...files)).programs;
    const suffix = target === 'wgsl' ? 'wgsl' : 'glsl';
    const output = (file) => readFileSync(path.join(folder, 'out', `${file}.${suffix}`), 'utf8');
    return programs.map((_, i) => ({
      vertex: output(`${i}.vert`),
      fragment: output(`${i}.frag`),
      reflection: reflections.find((each) => each.vertex === `${i}.vert`),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
