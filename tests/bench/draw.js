// Times esslc/draw's emulation beside the extension and a loop written by hand.
//
//   node tests/bench/draw.js [chromium|firefox]...

import { call, launch } from '../web/support/browser.js';
import { bundleDrawLibrary } from '../web/support/draw_library.js';
import { translatePrograms } from '../web/support/native.js';

const [shaders] = translatePrograms(
  [
    {
      vertex: `#extension GL_ANGLE_multi_draw : require
        attribute vec2 position;
        void main() { gl_Position = vec4(position, float(gl_DrawID) * 1e-6, 1); }`,
      fragment: 'void main() { gl_FragColor = vec4(1); }',
    },
  ],
  'essl300',
);
const texts = { '/esslc-draw.js': await bundleDrawLibrary() };

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : ['chromium', 'firefox']) {
  const browser = await launch(name);
  try {
    const rows = await call(
      await browser.open({ texts }),
      '/tests/bench/draw_page.js',
      'measure',
      shaders,
    );
    console.log(
      `esslc/draw in ${name}: microseconds for a batch, in the page (and until it is drawn)`,
    );
    console.table(rows);
  } finally {
    await browser.close();
  }
}
