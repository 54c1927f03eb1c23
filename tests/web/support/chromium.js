// Headless Chromium, with WebGL and WebGPU on SwiftShader. Its pages are Playwright's.

import { chromium } from 'playwright-core';

import { findOnPath, TIMEOUT_MS } from './programs.js';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-angle-features=warmUpPipelineCacheAtLink',
  // WebGPU, without the experimental WGSL that the first flag would bring.
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--disable-dawn-features=allow_unsafe_apis',
];

// Without these a WebGPU canvas stays blank. With them every page is slower.
const WEBGPU_CANVAS_FLAGS = ['--enable-features=Vulkan', '--use-vulkan=swiftshader'];

export async function startChromium(atClose, { showsWebGPU }) {
  const browser = await chromium.launch({
    executablePath: findOnPath('chromium', 'chromium-browser', 'google-chrome'),
    args: showsWebGPU ? [...FLAGS, ...WEBGPU_CANVAS_FLAGS] : FLAGS,
    chromiumSandbox: process.getuid?.() !== 0,
    timeout: TIMEOUT_MS,
  });
  atClose(() => browser.close());
  return {
    async newPage() {
      const page = await browser.newPage();
      page.setDefaultTimeout(TIMEOUT_MS);
      return page;
    },
  };
}
