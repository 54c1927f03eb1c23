// Real browsers for `node --test`. A launch is dear, so a test file makes one of each:
//
//   const browser = await launch('chromium');  // or 'firefox'
//   after(() => browser.close());
//
//   test('adds', async () => {
//     const page = await browser.open();  // a blank page, with the checkout served at /
//     assert.equal(await call(page, '/tests/web/pages/sums.js', 'add', 1, 2), 3);
//   });

import { setTimeout } from 'node:timers/promises';

import { startChromium } from './chromium.js';
import { startFirefox } from './firefox.js';
import { TIMEOUT_MS } from './programs.js';
import { serve } from './server.js';

const STARTERS = { chromium: startChromium, firefox: startFirefox };

const BLANK_PAGE = '<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,"><body>';

/**
 * Starts `chromium` (WebGL and WebGPU) or `firefox` (WebGL), with a fresh profile. For a WebGPU
 * canvas, Chromium needs the option `showsWebGPU`. Gives:
 *
 * - `open(site, prepare)`, which gives a page. `site` is the options of `serve`, with the `page` to
 *   go to, by default a blank one. In Chromium, `site` may be the URL of another server, the page is
 *   Playwright's, and `prepare(page)` runs before it loads. In Firefox, a page has only `evaluate`
 *   and `goto`, and replaces the one before it.
 * - `close()`, which ends the browser and every server.
 */
export async function launch(name, options = {}) {
  const cleanups = [];
  const atClose = (cleanup) => cleanups.push(cleanup);
  async function close() {
    while (cleanups.length > 0) await cleanups.pop()();
  }
  const { newPage, footer } = await STARTERS[name](atClose, options).catch(async (error) => {
    await close();
    throw error;
  });

  async function urlOf({ page = 'blank.html', texts, ...site }) {
    const server = await serve({ ...site, footer, texts: { '/blank.html': BLANK_PAGE, ...texts } });
    atClose(server.close);
    return new URL(page, server.url).href;
  }

  async function open(site = {}, prepare) {
    const page = await newPage();
    await prepare?.(page);
    await page.goto(typeof site === 'string' ? site : await urlOf(site));
    return page;
  }

  return { open, close };
}

/**
 * Calls an export of the module at `url`, in the page, and gives its awaited value or throws its
 * error. The arguments and the value travel as JSON, which is much quicker than Playwright's way.
 */
export async function call(page, url, name, ...args) {
  const reply = page.evaluate(
    async ([url, name, json]) => {
      try {
        return JSON.stringify({ value: await (await import(url))[name](...JSON.parse(json)) });
      } catch (error) {
        return JSON.stringify({ error: `${error}\n${error?.stack ?? ''}` });
      }
    },
    [url, name, JSON.stringify(args)],
  );
  const silence = setTimeout(TIMEOUT_MS, '{"error": "no answer"}', { ref: false });
  const { value, error } = JSON.parse(await Promise.race([reply, silence]));
  if (error) throw new Error(`${name} of ${url} failed in the page: ${error}`);
  return value;
}
