// A stock Firefox, which Playwright cannot drive. Headless it has no WebGL, so it runs under Xvfb.
// It has one tab. A script at the foot of each page asks a server here for the next thing to run.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';

import { findOnPath, TIMEOUT_MS } from './programs.js';
import { listen, serve } from './server.js';

const PREFERENCES = {
  'app.normandy.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.region.update.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.max_script_run_time': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'privacy.reduceTimerPrecision': false,
  'termsofuse.bypassNotification': true,
};

// Runs in the page. Each request carries the outcome of one script, and its answer is the next.
async function obey(url) {
  for (let outcome = {}; ;) {
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(outcome) });
    try {
      outcome = { value: await (0, eval)(await response.text()) };
    } catch (error) {
      outcome = { error: String(error) };
    }
  }
}

function start(atClose, program, words, options) {
  const child = spawn(program, words, { stdio: 'ignore', ...options });
  const exited = once(child, 'exit');
  const stop = () => child.kill();
  process.once('exit', stop);
  atClose(() => (stop(), exited));
  const failed = exited.then(() => Promise.reject(new Error(`${program} has exited`)));
  failed.catch(() => {}); // Only a step that waits for the program minds its exit.
  return { child, failed };
}

async function startDisplay(atClose) {
  const words = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'];
  const { child, failed } = start(atClose, findOnPath('Xvfb'), words, {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await Promise.race([once(child.stdout, 'data'), failed]);
  return `:${String(number).trim()}`;
}

async function makeProfile(atClose) {
  const folder = await mkdtemp(path.join(tmpdir(), 'esslc-firefox-'));
  atClose(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  await writeFile(path.join(folder, 'user.js'), lines.join(''));
  return folder;
}

export async function startFirefox(atClose) {
  const tab = new EventEmitter();
  const control = await listen(async (request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    tab.emit('outcome', JSON.parse(await text(request)), response);
  });
  atClose(control.close);
  const footer = `<script>addEventListener('load', () => (${obey})('${control.url}'))</script>`;
  const home = await serve({ texts: { '/index.html': '<!DOCTYPE html>' }, footer });
  atClose(home.close);

  const profile = await makeProfile(atClose);
  const env = { ...process.env, HOME: profile, DISPLAY: await startDisplay(atClose) };
  const words = ['--no-remote', '--profile', profile, home.url];
  const { failed } = start(atClose, findOnPath('firefox-esr', 'firefox'), words, { env });

  let waiting;
  async function nextOutcome() {
    const arrived = once(tab, 'outcome', { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const [{ value, error }, response] = await Promise.race([arrived, failed]);
    waiting = response;
    if (error) throw new Error(error);
    return value;
  }
  await nextOutcome();

  const page = {
    evaluate(script, argument) {
      waiting.end(`(${script})(${JSON.stringify(argument)})`);
      return nextOutcome();
    },
    // The old page never answers; the new one reports once it has loaded.
    goto: (url) => page.evaluate((url) => new Promise(() => location.assign(url)), url),
  };
  return { footer, newPage: () => page };
}
