// `import { check, translate } from 'esslc'`, in Node.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { ESSLC } from './support/native.js';
import { importEntry, makeFolder } from './support/package.js';

// Each instance's memory, so that its size can be watched.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(this.exports.memory);
  }
};

const { bundle, check, preprocess, reflect, render, translate } = await importEntry('node/index');

const vertex = {
  name: 'sky.vert',
  text: `#version 300 es
#extension GL_ANGLE_multi_draw : require
in vec4 position;
uniform vec4 offsets[4];
out float shade;
void main() {
  shade = acos(-1.0) * 1e-7;
  gl_Position = position + offsets[gl_DrawID];
}
`,
};
const fragment = {
  name: 'sky.frag',
  text: `#version 300 es
precision mediump float;
in float shade;
uniform sampler2D map;
out vec4 colour;
void main() { colour = texture(map, vec2(shade)); }
`,
};
const body = (statements) => ({ name: 'a.vert', text: `void main() { ${statements} }` });
const codes = (result) => result.diagnostics.map(({ code }) => code);

test('a sound shader gives a plain object', () => {
  assert.deepEqual(check(fragment), { ok: true, stage: 'fragment', diagnostics: [], includes: [] });
});

test('a program is translated and reflected as by the native command', () => {
  const cwd = makeFolder({ 'sky.vert': vertex.text, 'sky.frag': fragment.text });
  for (const target of ['essl', 'glsl330', 'glsl460', 'spirv', 'wgsl']) {
    const run = (...words) =>
      execFileSync(ESSLC, [...words, '--target', target], { cwd, stdio: 'pipe' });
    const result = translate({ vertex, fragment }, { target });
    for (const [stage, { name }] of Object.entries({ vertex, fragment })) {
      const { output } = result[stage];
      assert.equal(output.constructor, target === 'spirv' ? Uint32Array : String);
      assert.deepEqual(Buffer.from(output.buffer ?? output), run('translate', name));
    }
    const heading = { vertex: 'sky.vert', fragment: 'sky.frag', ok: true };
    assert.deepEqual(
      { ...heading, ...result.reflection },
      JSON.parse(run('reflect', '.')).programs[0],
    );
  }
});

test('reflection comes with translate and reflect, unless it is turned off', () => {
  assert.deepEqual(
    reflect(fragment).reflection.uniforms.map(({ name }) => name),
    ['map'],
  );
  assert.equal(reflect(fragment, { target: 'spirv' }).reflection.pipeline.entryPoint, 'main');
  assert.equal(translate(fragment, { reflect: undefined }).reflection.outputs[0].name, 'colour');
  assert.equal(translate(fragment, { reflect: false }).reflection, undefined);
});

test('a diagnostic has its place in code points, and renders after a trip through JSON', () => {
  const source = { name: 'é.vert', text: 'float size;\nvoid main() { /* 🌍 */ sise = 1.0; }' };
  const [diagnostic] = check(source).diagnostics;
  assert.deepEqual([diagnostic.file, diagnostic.line, diagnostic.column], ['é.vert', 2, 23]);
  const cwd = makeFolder({ [source.name]: source.text });
  assert.throws(
    () => execFileSync(ESSLC, ['check', source.name], { cwd, stdio: 'pipe', encoding: 'utf8' }),
    {
      stderr: render(JSON.parse(JSON.stringify(diagnostic))),
    },
  );
  assert.ok(render(diagnostic, { colour: true }).includes('\x1b[1;31merror:'));
});

test("a program's diagnostics are those of its stages and of linking", () => {
  const unlinked = check({
    vertex,
    fragment: { ...fragment, text: fragment.text.replaceAll('shade', 'tone') },
  });
  assert.deepEqual([unlinked.ok, unlinked.vertex.ok, unlinked.fragment.ok], [false, true, true]);
  assert.match(unlinked.diagnostics[0].message, /tone/);
  const faulty = translate({ vertex: body('x;'), fragment: body('y;') });
  assert.deepEqual(codes(faulty), ['undeclared-identifier', 'undeclared-identifier']);
  assert.equal(faulty.vertex.output, '');
});

test('each option reaches the compiler', () => {
  const output = (source, options) => translate(source, options).output;
  const defines = { A: 2, B: 1.5, C: true, D: false, 'E(x)': 'x + x' };
  assert.match(
    preprocess({ name: 'a', text: 'A B C D E(y)' }, { defines }).output,
    /2 1\.5 1 D y \+ y/,
  );
  assert.ok(
    check({ ...body('f(N);'), defines: { N: 1 } }, { preludes: { text: 'void f(int i) {}' } }).ok,
  );
  assert.ok(check({ name: 'a', text: 'void main() { discard; }', stage: 'fragment' }).ok);
  assert.equal(check({ ...body('x;'), firstLine: 7 }).diagnostics[0].line, 7);
  assert.ok(!check(vertex, { profile: 'webgl1' }).ok);
  assert.ok(!check(vertex, { extensions: 'none' }).ok);
  assert.ok(check(vertex, { extensions: ['WEBGL_multi_draw'] }).ok);
  assert.ok(!check(vertex, { limits: { base: 'webgl2', MAX_VERTEX_UNIFORM_VECTORS: 2 } }).ok);
  assert.match(
    output(body('gl_PointSize = float(gl_MaxVertexAttribs);'), { limits: 'minimum' }),
    /8\.0/,
  );
  assert.match(output(vertex, { drawId: 'attribute', drawIdName: 'id' }), /in highp int id;/);
  assert.doesNotMatch(output(vertex, { guarded: false }), /clamp/);
  assert.match(output(vertex, { lineDirectives: true }), /#line/);
  assert.ok(output(vertex, { minify: true }).length < output(vertex).length);
  assert.notDeepEqual(
    output(vertex, { target: 'spirv', flipY: true }),
    output(vertex, { target: 'spirv' }),
  );
  const bindings = { samplerSet: 2, firstSamplerBinding: 5 };
  const [map] = translate(
    { vertex, fragment },
    { target: 'spirv', bindings },
  ).reflection.uniforms.slice(-1);
  assert.deepEqual([map.set, map.binding], [2, 5]);

  const warned = { name: 'a.vert', text: '#pragma what\nvoid main() {}' };
  assert.deepEqual(codes(check(warned)), ['unknown-pragma']);
  assert.deepEqual(codes(check(warned, { silence: 'unknown-pragma' })), []);
  assert.ok(!check(warned, { warningsAsErrors: true }).ok);
});

test('a faulty argument throws a TypeError that names it', () => {
  const faults = [
    [() => check('void main() {}'), /a shader must be \{name, text\}/],
    [() => check({ vertex }), /`fragment` must be/],
    [() => check({ ...vertex, stag: 'vertex' }), /unknown property `stag`; did you mean `stage`\?/],
    [() => check(vertex, null), /expected an object, not null/],
    [() => translate(vertex, 'wgsl'), /expected an object, not "wgsl"/],
    [() => translate(vertex, { target: 'glsl33' }), /unknown target `glsl33`; did you mean/],
    [() => translate(vertex, { minfy: true }), /did you mean `minify`\?/],
    [() => translate(vertex, { minify: 1 }), /minify: expected true or false, not 1/],
    [
      () => translate(vertex, { bindings: { samplerSet: -1 } }),
      /bindings: samplerSet: expected a whole/,
    ],
    [
      () => check(vertex, { defines: { N: NaN } }),
      /defines: N: expected a string, a finite number/,
    ],
    [() => check(vertex, { limits: { MAX_VIEW: 1 } }), /did you mean `MAX_VIEWS`\?/],
    [() => check(vertex, { readInclude: 'lib' }), /readInclude: expected a function/],
    [() => check(vertex, { readinclude() {} }), /did you mean `readInclude`/],
    [() => check(vertex, { silence: ['undeclared-identifier'] }), /only a warning can be silenced/],
    [() => bundle({ vertex, fragment }), /one shader, not a program/],
    [() => render('error'), /expected an object/],
  ];
  for (const [call, message] of faults) {
    for (let twice = 0; twice < 2; twice++) assert.throws(call, { name: 'TypeError', message });
    assert.ok(check(vertex).ok);
  }
});

test('what needs the bridge says that the package leaves it out', () => {
  const foreign = { name: 'a.comp', text: '#version 450\nvoid main() {}' };
  for (const result of [translate(vertex, { target: 'hlsl' }), check(foreign)]) {
    assert.match(result.diagnostics[0].message, /which the npm package leaves out/);
  }
});

const including = {
  name: 'a.vert',
  text: '#include "lib"\n#include <engine>\nvoid main() { f(); }',
};

test('includes come from the callback', () => {
  const requests = [];
  const readInclude = (request) => {
    requests.push(request);
    return request.isAngled ? '' : { name: 'dir/lib.glsl', text: Buffer.from('\uFEFFvoid f() {}') };
  };
  assert.deepEqual(check(including, { readInclude }).includes, ['dir/lib.glsl', 'engine']);
  assert.deepEqual(requests, [
    { name: 'lib', includer: 'a.vert', isAngled: false },
    { name: 'engine', includer: 'a.vert', isAngled: true },
  ]);
  assert.ok(!check(including).ok);
});

test("bundle keeps the engine's own includes", () => {
  const { output } = bundle(including, {
    readInclude: ({ isAngled }) => (isAngled ? null : 'void f() {}\n'),
  });
  assert.match(output, /^void f\(\) \{\}\s+#include <engine>\s+void main/);
});

test('the callback may throw, and may call the library', () => {
  const error = new RangeError('mine');
  const fail = () => {
    throw error;
  };
  assert.throws(
    () => check(including, { readInclude: fail }),
    (thrown) => thrown === error,
  );
  assert.throws(() => check(including, { readInclude: async () => '' }), /must not be async/);
  assert.throws(() => check(including, { readInclude: () => 7 }), /what readInclude gives must be/);
  const readInclude = ({ isAngled }) =>
    isAngled ? '' : preprocess({ name: 'b', text: 'void F() {}' }, { defines: { F: 'f' } }).output;
  assert.ok(check(including, { readInclude }).ok);
});

test('a shader past a limit gets that limit, however deep or large it is', () => {
  const nest = (open, middle, close, depth = 100_000) =>
    open.repeat(depth) + middle + close.repeat(depth);
  const shaders = [
    body(`float x = ${nest('(', '1.0', ')')};`),
    body(`float x = ${nest('sin(', '1.0', ')')};`),
    body(`float x; x = ${nest('-', 'x', '').replaceAll('-', '- ')};`),
    body(`float x; ${nest('x = ', 'x', '')};`),
    body(`float x; x = ${nest('', 'x', ' + x')};`),
    body(`bool b; b = ${nest('b ? b : ', 'b', '')};`),
    body(nest('{', '', '}')),
    body(nest('if (true) ; else ', ';', '')),
    { name: 'a.vert', text: nest('struct { ', 'float x;', '} s;') },
    { name: 'a.vert', text: `#if ${nest('(', '1', ')')}\n#endif` },
    { name: 'a.vert', text: `#define F(x) x\n${nest('F(', '1', ')', 3000)}` },
    { name: 'a.vert', text: '#include "a.vert"' },
    { name: 'a.vert', text: ' '.repeat(40 << 20) },
    { name: 'a.vert', text: ';'.repeat(9 << 20) },
    { name: 'a.vert', text: Buffer.from('\uFEFFvoid main() {}', 'utf16le') },
    { name: 'a.vert', text: '\0\uD800' },
  ];
  for (const shader of shaders) {
    const result = translate(shader, { readInclude: () => shader });
    assert.ok(
      !result.ok && !codes(result).includes('internal-error'),
      `${shader.text.slice(0, 40)}: ${codes(result)}`,
    );
    assert.ok(check(vertex).ok);
  }
});

test('a call with too little stack left gives a diagnostic, and the next one works', () => {
  const deep = body(`float x = ${'('.repeat(1000)}1.0${')'.repeat(1000)};`);
  assert.ok(check(deep).ok);
  const seen = new Set();
  function descend() {
    try {
      descend();
    } catch {
      const result = check(deep);
      codes(result).forEach((code) => seen.add(code));
      if (seen.size === 0) throw new Error('try with more stack');
    }
  }
  descend();
  assert.deepEqual([...seen], ['nesting-limit']);
  assert.ok(check(deep).ok);
});

test('an attribute gets the location that it is given', () => {
  const source = { name: 'a.vert', text: 'attribute vec4 p; void main() { gl_Position = p; }' };
  const { reflection } = translate(source, { target: 'wgsl', attributes: { p: 3 } });
  assert.equal(reflection.attributes[0].location, 3);
});

test('a Map and a Set are read as an object and a list', () => {
  const options = { defines: new Map([['SIZE', '2.0']]), extensions: new Set(['EXT_frag_depth']) };
  assert.deepEqual(codes(check(body('gl_PointSize = SIZE;'), options)), []);
});

test('numbers are read and folded as by the native command, even halfway between floats', () => {
  const nearHalfway = (digits) => [`${digits}e0`, `${digits}00000000001e0`];
  const numbers = [
    ...['1.000000059604644775390625', '1.000000178813934326171875'].flatMap(nearHalfway),
    '1.00000017881393432617187499999999999e0',
    '340282356779733661637539395458142568447.9',
    '12.5e-3',
    'pow(4097.0, 2.0)',
    'pow(259.0, 3.0)',
    'pow(67081.0, 1.5)',
    'exp2(0.5)',
  ];
  const shader = body(numbers.map((number) => `gl_PointSize += ${number};`).join('\n'));
  const native = execFileSync(ESSLC, ['translate', '--target', 'essl', shader.name], {
    cwd: makeFolder({ [shader.name]: shader.text }),
    encoding: 'utf8',
    stdio: 'pipe',
  });
  assert.equal(translate(shader).output, native);
  assert.deepEqual(codes(check(body('gl_PointSize = 1.5e;'))), ['invalid-number']);
});

test('memory does not grow over 100,000 calls', () => {
  const fail = () => assert.fail();
  // An exception ends each of these: in the preprocessor, the parser, the linker and a writer.
  const crowded = `#extension GL_ANGLE_multi_draw : require
    attribute mat4 a, b, c, d;
    void main() { gl_Position = a * b * c * d * vec4(gl_DrawID); }`;
  const abandoned = [
    ['include-not-found', { name: 'a.vert', text: '#define A(x) x\n#include "none"' }],
    ['nesting-limit', body(`gl_PointSize = ${'('.repeat(1100)}`)],
    ['no-attribute-location', { name: 'a.vert', text: crowded }, { target: 'spirv', drawId: 'attribute' }],
    ['wgsl-limit', body(`bool on = gl_PointSize > 0.0; ${'if (on) '.repeat(70)} gl_PointSize++;`), { target: 'wgsl' }],
  ];
  const abandon = (code, ...args) => assert.ok(codes(translate(...args)).includes(code), code);
  const calls = [
    (i) => abandon(...abandoned[i % abandoned.length]),
    (i) => translate(body(`float x${i} = ${i}.5; gl_PointSize = x${i};`), { defines: { N: i } }),
    (i) => check(body(`y${i};`)),
    () => check({ vertex, fragment }),
    () => bundle(including, { readInclude: () => 'void f() {}', minify: true }),
    (i) =>
      i % 140 === 5
        ? assert.throws(() => check(including, { readInclude: fail }))
        : check(fragment),
    () => translate({ vertex, fragment }, { target: 'wgsl' }),
  ];
  const run = (count) => {
    for (let i = 0; i < count; i++) calls[i % calls.length](i);
    // The heap's end shows a leak long before the memory has to grow.
    return new Uint32Array(memories.at(-1).buffer).findLastIndex((word) => word !== 0);
  };
  const before = [run(1000), memories.length];
  assert.deepEqual([run(100_000), memories.length], before);
});
