// three.js draws the same from `esslc bundle --minify` as from the source.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';

import { ShaderChunk } from 'three';

import { call, launch } from './support/browser.js';
import { ESSLC } from './support/native.js';

const PATTERN = `
  // Rings about the origin.
  const float SOFTNESS = 0.25;
  float unusedWave(in float angle) { return sin(angle); }
  float rings(in vec3 place, in float count) {
    float distanceOut = length(place.xy);
    float wave = fract((distanceOut * count) / 3.0);
    if (wave > 0.5) {
      wave = 1.0 - wave;
    }
    return smoothstep(0.25 - SOFTNESS, 0.25 + SOFTNESS, wave);
  }`;

const LIT = {
  vertexShader: `
    #include <common>
    #include <fog_pars_vertex>
    varying vec3 vNormal, vPlace;
    void main() {
      #include <begin_vertex>
      float swell = 0.05 * sin(position.y * 6.0);
      transformed += normal * swell;
      vNormal = normalMatrix * normal;
      vPlace = transformed;
      #include <project_vertex>
      #include <fog_vertex>
    }`,
  fragmentShader: `
    #include <common>
    #define PI 3.141592653589793
    #include <lights_pars_begin>
    #include <fog_pars_fragment>
    #include ./pattern;
    uniform float stripes;
    varying vec3 vNormal, vPlace;
    vec3 lighting(vec3 unitNormal) {
      vec3 total = vec3(0.05, 0.05, 0.05);
      #if NUM_DIR_LIGHTS > 0
        #pragma unroll_loop_start
        for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
          total += directionalLights[i].color * float(UNROLLED_LOOP_INDEX + 1) / PI *
                   saturate(dot(unitNormal, directionalLights[i].direction));
        }
        #pragma unroll_loop_end
      #endif
      return total;
    }
    void main() {
      vec3 light = lighting(normalize(vNormal));
      float mask = rings(vPlace, stripes);
      #ifdef BLEND
        light = BLEND;
      #endif
      gl_FragColor = vec4(light, 1.0);
      #include <tonemapping_fragment>
      #include <colorspace_fragment>
      #include <fog_fragment>
    }`,
};

const RAW = {
  vertexShader: `
    uniform mat4 projectionMatrix, modelViewMatrix;
    in vec3 position;
    out vec3 vPlace;
    void main() {
      vec4 viewPlace = modelViewMatrix * vec4(position, 1.0);
      vPlace = position;
      gl_Position = projectionMatrix * viewPlace;
    }`,
  fragmentShader: `
    precision highp float;
    #include ./pattern;
    uniform float stripes;
    in vec3 vPlace;
    out vec4 colour;
    void main() {
      vec3 base = (vPlace * 0.40) + vec3(0.5, 0.5, 0.5);
      #if defined( STRIPED )
        float mask = rings(vPlace, stripes);
        base *= mask;
      #endif
      colour = vec4(base, 1.0);
    }`,
};

// Takes and gives texts by their names. A name without a suffix gets `.glsl` on disk.
function minifiedFiles(files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'esslc-three-'));
  after(() => rmSync(folder, { recursive: true }));
  const names = Object.keys(files);
  const fileOf = (name) => (name.includes('.') ? name : `${name}.glsl`);
  for (const name of names) writeFileSync(path.join(folder, fileOf(name)), files[name]);
  const options = ['--no-config', '--minify', '--out-dir', 'out'];
  execFileSync(ESSLC, ['bundle', ...options, ...names.map(fileOf)], { cwd: folder });
  const output = (name) => readFileSync(path.join(folder, 'out', `${fileOf(name)}.glsl`), 'utf8');
  return Object.fromEntries(names.map((name) => [name, output(name)]));
}

// The stages as three.js would get them without esslc, and with it.
function versionsOf({ vertexShader, fragmentShader }) {
  const minified = minifiedFiles({ 'a.vert': vertexShader, 'a.frag': fragmentShader, pattern: PATTERN });
  const source = fragmentShader.replace('#include ./pattern;', PATTERN);
  assert.ok(minified['a.frag'].length < 0.7 * source.length);
  return [
    { vertexShader, fragmentShader: source },
    { vertexShader: minified['a.vert'], fragmentShader: minified['a.frag'] },
  ];
}

const browser = await launch('chromium');
after(() => browser.close());
const page = await browser.open();

// Gives the picture, which must be the same for both versions.
async function drawBoth(name, versions, ...rest) {
  const draw = (version) => call(page, '/tests/web/pages/three_scenes.js', name, version, ...rest);
  const expected = await draw(versions[0]);
  assert.ok(new Set(expected).size > 200, 'the picture has many colours');
  assert.deepEqual(await draw(versions[1]), expected);
  return expected;
}

const withDefines = (versions, defines) => versions.map((each) => ({ ...each, defines }));

test('a ShaderMaterial with chunks, an unrolled loop, a define and edits', async () => {
  const versions = versionsOf(LIT);
  const plain = await drawBoth('drawShaderMaterial', versions, []);
  const blended = withDefines(versions, { BLEND: 'light * mask' });
  assert.notDeepEqual(await drawBoth('drawShaderMaterial', blended, []), plain);
  const edits = [
    ['void main() {', 'const vec3 tint = vec3(1, 0.5, 0); void main() {'],
    ['#include <tonemapping_fragment>', 'gl_FragColor.rgb += tint * mask;'],
  ];
  assert.notDeepEqual(await drawBoth('drawShaderMaterial', versions, edits), plain);
});

test('a RawShaderMaterial, with and without a define', async () => {
  const versions = versionsOf(RAW);
  assert.doesNotMatch(versions[1].fragmentShader, /unusedWave|rings|base/);
  const plain = await drawBoth('drawRawShaderMaterial', versions);
  const striped = withDefines(versions, { STRIPED: '' });
  assert.notDeepEqual(await drawBoth('drawRawShaderMaterial', striped), plain);
});

test("three.js's own chunks, each minified alone", async () => {
  await drawBoth('drawPhysicalMaterial', [ShaderChunk, minifiedFiles(ShaderChunk)]);
});
