import { existsSync } from 'node:fs';
import path from 'node:path';

// How long a browser may take over one step. Software rendering on a busy machine is slow.
export const TIMEOUT_MS = 120_000;

/** The path of the first of these programs that is on PATH. */
export function findOnPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = candidates.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}
