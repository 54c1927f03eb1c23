// `esslc/vite`, in `vite build` and in Rollup.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, test } from 'node:test';

import { rollup } from 'rollup';
import { build } from 'vite';

import { importEntry, makeFolder } from './support/package.js';

const { default: esslc } = await importEntry('vite');
const { check, translate } = await importEntry('node/index');

const BUNDLERS = {
  async vite(root, options, onwarn) {
    const lib = { entry: 'main.js', formats: ['es'] };
    const [{ output }] = await build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [esslc(options)],
      build: { lib, write: false, rolldownOptions: { onwarn, external: ['three'] } },
    }).catch((error) => Promise.reject(error.errors?.[0] ?? error));
    return output[0].code;
  },
  async rollup(root, options, onwarn) {
    process.chdir(root);
    const bundle = await rollup({
      input: 'main.js',
      plugins: [esslc(options)],
      onwarn,
      external: ['three'],
    });
    return (await bundle.generate({})).output[0].code;
  },
};

const SKY = {
  'sky.vert': `#extension GL_ANGLE_multi_draw : require
    varying float shade;
    void main() { shade = float(gl_DrawID); gl_Position = vec4(0); }`,
  'sky.frag': `precision mediump float;
    #include ./lib/tint;
    varying float shade;
    void main() { gl_FragColor = tint(shade); }`,
  'lib/tint.glsl': `uniform vec4 base; // a comment
    vec4 tint(float amount) { return base * amount; }`,
};
const exporting = (name) => `export { default } from './${name}';`;

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  // Gives the exports of main.js, and the warnings.
  async function bundled(files, options, root = makeFolder(files)) {
    const warnings = [];
    const code = await bundler(root, options, ({ message }) => warnings.push(message));
    const exports = await import(
      `data:text/javascript,${encodeURIComponent(code.replace(/import.*three['"];/, ''))}`
    );
    return { ...exports, warnings };
  }

  const rejectsAt = (files, options, place) =>
    assert.rejects(bundled(files, options), ({ loc, message }) => {
      assert.ok(`${loc?.file}:${loc?.line}:${loc?.column}`.endsWith(place), message);
      return message.includes(place);
    });

  describe(name, () => {
    test('an import is bundled, and minified unless that is turned off', async () => {
      const files = { ...SKY, 'main.js': exporting('sky.frag') };
      const [small, plain] = [await bundled(files), await bundled(files, { minify: false })];
      assert.doesNotMatch(small.default, /comment|amount|include/);
      assert.match(plain.default, /a comment[^]*amount/);
      assert.ok(check({ name: 'a.frag', text: small.default }).ok);
      assert.deepEqual(small.warnings, []);
    });

    test('a query gives another target, reflection, or the whole program', async () => {
      const main = `export { default as essl, reflection } from './sky.vert?target=essl&reflect';
        export { default as words } from './sky.frag?target=spirv';
        export { default as program } from './sky.vert?target=wgsl&program';`;
      const { essl, reflection, words, program } = await bundled({ ...SKY, 'main.js': main });
      const source = (name) => ({ name, text: SKY[name] });
      const expected = (target) =>
        translate(
          { vertex: source('sky.vert'), fragment: source('sky.frag') },
          { target, minify: true, readInclude: () => source('lib/tint.glsl') },
        );
      assert.equal(essl, expected('essl').vertex.output);
      assert.deepEqual(reflection, expected('essl').reflection);
      assert.deepEqual(words, expected('spirv').fragment.output);
      const wgsl = expected('wgsl');
      assert.deepEqual(program, {
        vertex: wgsl.vertex.output,
        fragment: wgsl.fragment.output,
        reflection: wgsl.reflection,
      });
    });

    test("a fault fails the build at the user's file and line", async () => {
      const files = { ...SKY, 'main.js': exporting('sky.frag') };
      const misspelt = {
        ...files,
        'lib/tint.glsl': SKY['lib/tint.glsl'].replace('* amount', '* amonut'),
      };
      await rejectsAt(misspelt, {}, 'lib/tint.glsl:2:45');
      assert.match((await bundled(misspelt, { check: false })).default, /amonut/);

      const unlinked = {
        ...files,
        'sky.vert': 'varying vec2 shade; void main() { shade = vec2(0); }',
      };
      await assert.rejects(bundled(unlinked), /shade/);
      await bundled(unlinked, { link: false });
    });

    test("the shaders in a module's strings are checked", async () => {
      const main = 'export const vertexShader = `\n  void main() {\n    float x = 1;\n  }`;';
      await rejectsAt({ 'main.js': main }, {}, 'main.js:3:15');
      await bundled({ 'main.js': main }, { exclude: 'main.js' });
      await bundled({ 'main.js': main, 'esslc.toml': 'exclude = "main.js"' });
      assert.deepEqual((await bundled({ 'main.js': 'export function main() {}' })).warnings, []);
    });

    test('esslc.toml holds, and the options overrule it', async () => {
      const files = {
        'main.js': exporting('a.vert?target=essl'),
        'esslc.toml': 'include-folders = "lib"\ndefines = { SIZE = 2.0 }',
        'lib/size.glsl': 'const float size = SIZE;',
        'a.vert': '#include <size.glsl>\n#pragma what\nvoid main() { gl_PointSize = size; }',
      };
      const { default: text, warnings } = await bundled(files);
      assert.match(text, /=2\./);
      assert.match(warnings.join(), /a\.vert:2:\d+: warning: .*unknown-pragma/);
      assert.match((await bundled(files, { defines: { SIZE: '3.0' } })).default, /=3\./);
      await assert.rejects(bundled(files, { config: false }), /size\.glsl/);
      await assert.rejects(
        bundled({ ...files, 'esslc.toml': 'profil = 1' }),
        /esslc.toml:1:1: error: unknown key/,
      );
      const varied = {
        ...files,
        'esslc.toml': 'include-folders = "lib"\nvariants = { SIZE = [1.0, 2.0] }',
      };
      await assert.rejects(bundled(varied), /several outputs/);
    });

    test('a shader for three.js, and a chunk, get no false error but still a true one', async () => {
      const files = {
        'package.json': '{"dependencies": {"three": "*"}}',
        'main.js': `export { default as a } from './water/vertex.glsl';
          export { default as b } from './water/fragment.glsl';
          export { default as chunk } from './noise.glsl';`,
        'water/vertex.glsl': `#include <common>
          varying vec2 vUv;
          void main() { vUv = uv * PI; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
        'water/fragment.glsl':
          'varying vec2 vUv;\nvoid main() { gl_FragColor = vec4(vUv, 0.0, 1.0); }',
        'noise.glsl': 'float noise(vec2 p) { return hash(p) * SCALE; }',
      };
      const withThree = (files) => {
        const root = makeFolder(files);
        fs.mkdirSync(path.join(root, 'node_modules'));
        fs.symlinkSync(
          path.join(createRequire(import.meta.url).resolve('three'), '../..'),
          path.join(root, 'node_modules/three'),
        );
        return bundled(files, {}, root);
      };
      const { a, chunk, warnings } = await withThree(files);
      assert.match(a, /#include ?<common>/);
      assert.match(chunk, /float noise\(/);
      assert.deepEqual(warnings, []);
      const misspelt = files['water/vertex.glsl'].replace('position', 'positoin');
      await assert.rejects(withThree({ ...files, 'water/vertex.glsl': misspelt }), /positoin/);
    });

    test("vite-plugin-glsl's options and forms of include work", async () => {
      const files = {
        'main.js': `export { default } from './src/a.shader'; export { default as wgsl } from './b.wgsl';`,
        'src/a.shader': `// a comment\n#version 300 es\n#import /one\n#include './one.inc';\nvoid main() { gl_Position = one(); }`,
        'src/one.inc': 'vec4 one() { return vec4(1); }',
        'b.wgsl':
          '#include src/c.wgsl;\n@vertex fn main() -> @builtin(position) vec4f { return c; }',
        'src/c.wgsl': 'const c = vec4f(1);',
      };
      const { default: text, wgsl } = await bundled(files, {
        include: ['src/*.shader', '**/*.wgsl'],
        defaultExtension: 'inc',
        importKeywords: ['#include', '#import'],
        removeDuplicatedImports: true,
        warnDuplicatedImports: false,
        root: '/src/',
        minify: false,
        watch: true,
        onComplete: async (shader, file) => `${shader}\n// ${path.basename(file)}`,
      });
      assert.match(text, /^#version 300 es\n[^]*\/\/ a\.shader$/);
      assert.ok(check({ name: 'a.vert', text }).ok);
      assert.match(wgsl, /^const c = vec4f\(1\);\s+@vertex fn main\(\) -> @builtin/);
    });

    test('a misspelt query is an error', () =>
      assert.rejects(
        bundled({ ...SKY, 'main.js': exporting('sky.frag?traget=wgsl') }),
        /unknown query `traget`/,
      ));
  });
}

test('Vite keeps ?raw', async () => {
  const root = makeFolder({ 'main.js': exporting('a.frag?raw'), 'a.frag': 'not  a shader' });
  assert.match(await BUNDLERS.vite(root, {}), /not {2}a shader/);
});

test('a faulty option is refused at once', () => {
  assert.throws(() => esslc({ minfy: true }), {
    name: 'TypeError',
    message: /did you mean `minify`/,
  });
  assert.throws(() => esslc({ target: 'webgpu' }), /unknown target `webgpu`/);
});
