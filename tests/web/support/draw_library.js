import path from 'node:path';

import { build } from 'vite';

import { ROOT } from './server.js';

/** The text of `esslc/draw` as a bundler ships it: one minified module with both exports. */
export async function bundleDrawLibrary() {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: {
        input: path.join(ROOT, 'builtins/draw/js/draw.ts'),
        preserveEntrySignatures: 'strict',
      },
    },
  });
  return output[0].code;
}
