// `esslc/vite` in the dev server, with Chromium looking on.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { createServer } from 'vite';

import { launch } from './support/browser.js';
import { importEntry, makeFolder, writeFiles } from './support/package.js';

const { default: esslc } = await importEntry('vite');

const browser = await launch('chromium');
after(() => browser.close());

const tint = (value) => `// The colour.\nvec4 tint() { return vec4(${value}); }\n`;

const APP = {
  'index.html': `<link rel="icon" href="data:,"><pre></pre><script type="module" src="/main.ts"></script>`,
  'main.ts': `import text from './sky.frag';
    const show = (text: string) => (document.querySelector('pre').textContent = text);
    show(text);
    import.meta.hot.accept('./sky.frag', (module) => module && show(module.default));`,
  'sky.frag':
    'precision mediump float;\n#include lib/tint.glsl\nvoid main() { gl_FragColor = tint(); }\n',
  'lib/tint.glsl': tint('0.25'),
};

async function serve(t, files) {
  const root = makeFolder(files);
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [esslc()],
    // The watcher drops a change that follows another closely, as a test's do, unless it waits.
    server: {
      host: '127.0.0.1',
      port: 0,
      watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 } },
    },
  });
  t.after(() => server.close());
  await server.listen();
  const page = await browser.open(server.resolvedUrls.local[0]);

  const overlay = page.locator('vite-error-overlay');
  return {
    page,
    edit: (files) => writeFiles(root, files),
    fault: async (place) => {
      await overlay.locator('.message-body', { hasText: place }).waitFor();
      return overlay.locator('.window').innerText();
    },
    async shows(text) {
      await page.locator('body > pre', { hasText: text }).waitFor();
      assert.equal(await overlay.count(), 0);
    },
  };
}

test('an edit to an include is a hot update, and a fault there shows until it is mended', async (t) => {
  const { page, edit, fault, shows } = await serve(t, APP);
  await shows('// The colour.');
  await page.evaluate(() => (window.isSamePage = true));
  edit({ 'lib/tint.glsl': tint('0.5') });
  await shows('vec4(0.5)');
  assert.ok(await page.evaluate(() => window.isSamePage));

  edit({ 'lib/tint.glsl': tint('1.0 * 2') });
  assert.match(await fault('lib/tint.glsl:2:31: error'), /2 \| vec4 tint\(\)/);
  edit({ 'lib/tint.glsl': tint('0.75') });
  await shows('vec4(0.75)');
});

test('a page that starts with a missing include comes up when the file is made', async (t) => {
  const { edit, fault, shows } = await serve(t, {
    ...APP,
    'sky.frag': APP['sky.frag'].replace('tint.', 'new.'),
  });
  await fault('sky.frag:2:');
  edit({ 'lib/new.glsl': tint('0.5') });
  await shows('vec4(0.5)');
});

test('a name that another file comes to declare is no longer a fault', async (t) => {
  const shader = 'export const vertexShader = `void main() { gl_Position = fromHost; }`;';
  const { edit, fault, shows } = await serve(t, { ...APP, 'main.ts': `${APP['main.ts']}\n${shader}` });
  await fault('`fromHost` is not declared');
  edit({ 'head.js': 'export default "uniform vec4 fromHost;";' });
  await shows('vec4(0.25)');
});

test("a fault in a module's string, or in the page's own script, shows at its line", async (t) => {
  const inModule = `${APP['main.ts']}\nexport const vertexShader: string = \`\nvoid main() { float x = 1; }\`;`;
  const { edit, fault, shows } = await serve(t, { ...APP, 'main.ts': inModule });
  await fault('main.ts:6:25: error');
  edit({ 'main.ts': APP['main.ts'] });
  await shows('vec4(0.25)');

  edit({
    'index.html': `${APP['index.html']}\n<script type="x-shader/x-vertex">\nvoid main() { int i = 1.0; }</script>`,
  });
  await fault('index.html:3:23: error');
  edit({ 'index.html': APP['index.html'] });
  await shows('vec4(0.25)');
});
