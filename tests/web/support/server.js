// A static file server on loopback, which a browser counts as a secure context.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const NODE_MODULES = path.join(createRequire(import.meta.url).resolve('playwright-core'), '../..');

const MEDIA_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

async function read(folders, texts, name) {
  if (Object.hasOwn(texts, name)) return texts[name];
  const prefix = Object.keys(folders).findLast((each) => name.startsWith(each));
  return readFile(path.join(folders[prefix], name.slice(prefix.length)));
}

/** Answers requests on a free port. Gives `{url, close}`, where `url` ends in a slash. */
export async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Serves `folder` at `/`, the checkout's packages at `/node_modules/`, each of `mounts`
 * (`{'/prefix/': folder}`) and each of `texts` (`{'/a.js': 'export ...'}`). `footer` ends every page.
 */
export function serve({ folder = ROOT, mounts = {}, texts = {}, footer = '' } = {}) {
  const folders = { '/': folder, '/node_modules/': NODE_MODULES, ...mounts };
  return listen(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, 'http://127.0.0.1');
      const name = path.posix.normalize(decodeURIComponent(pathname)).replace(/\/$/, '/index.html');
      const body = await read(folders, texts, name);
      response.setHeader('Content-Type', MEDIA_TYPES[path.extname(name)] ?? 'text/plain');
      response.end(name.endsWith('.html') ? body + footer : body);
    } catch {
      response.writeHead(404).end();
    }
  });
}
