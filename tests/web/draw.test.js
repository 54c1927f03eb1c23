// esslc/draw against Chromium's own extensions, which meet the same expectations as the emulation.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { call, launch } from './support/browser.js';
import { bundleDrawLibrary } from './support/draw_library.js';
import { translatePrograms } from './support/native.js';
import { seeded } from './support/random.js';

const POINTS = 0;
const [UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT, FLOAT] = [0x1401, 0x1403, 0x1405, 0x1406];
const INDEX_SIZES = { [UNSIGNED_BYTE]: 1, [UNSIGNED_SHORT]: 2, [UNSIGNED_INT]: 4 };

const sourceWithRow = (row) => ({
  vertex: `#extension GL_ANGLE_multi_draw : require
    attribute float column, weight;
    varying float light;
    void main() {
      light = weight;
      gl_PointSize = 1.0;
      gl_Position = vec4((vec2(column, ${row}) + 0.5) / vec2(8, 4) - 1.0, 0, 1);
    }`,
  fragment: 'varying highp float light; void main() { gl_FragColor = vec4(light); }',
});

const library = await bundleDrawLibrary();

// A batch as `{type, starts, counts, instances}`, where only indexed ones have a type and only
// instanced ones have instances, and `offsets` has each list's offset. Gives the page's call.
function callFor({ mode = POINTS, type, starts, counts, instances, offsets = [0, 0, 0], ...rest }) {
  const method = `multiDraw${type ? 'Elements' : 'Arrays'}${instances ? 'Instanced' : ''}WEBGL`;
  const args = [
    mode,
    ...(type
      ? [counts, offsets[1], type, starts, offsets[0]]
      : [starts, offsets[0], counts, offsets[1]]),
    ...(instances ? [instances, offsets[2]] : []),
    rest.drawCount ?? counts.length,
  ];
  return { method, args, type, lists: rest.lists, spoiler: rest.spoiler };
}

const drawn = (pixels) => ({ errors: [], pixels });
const refused = (error) => ({ errors: [error], pixels: {} });

function randomCase(below, i) {
  const type = [undefined, UNSIGNED_BYTE, undefined, UNSIGNED_SHORT, undefined, UNSIGNED_INT][
    i % 6
  ];
  const isInstanced = i % 12 >= 6;
  const draws = Array.from({ length: 1 + below(8) }, () => ({
    first: below(12),
    count: below(5),
    instances: isInstanced ? below(4) : 1,
  }));
  const pixels = {};
  draws.forEach(({ first, count, instances }, row) => {
    for (let at = first; at < first + count && instances > 0; at++) {
      pixels[[row, type ? 15 - at : at]] = 2 ** instances - 1;
    }
  });
  // Items outside a list's range would be errors, if they were read.
  const offsets = [below(3), below(3), below(3)];
  const list = (which, item) => [
    ...Array(offsets[which]).fill(-1),
    ...draws.map(item),
    ...Array(below(2)).fill(-1),
  ];
  const batch = {
    type,
    starts: list(0, ({ first }) => first * (INDEX_SIZES[type] ?? 1)),
    counts: list(1, ({ count }) => count),
    instances: isInstanced && list(2, ({ instances }) => instances),
    offsets,
    drawCount: draws.length,
    lists: ['plain', 'int32', 'uint32', 'float64', 'iterator'][i % 5],
  };
  return [`random batch ${i}`, callFor(batch), drawn(pixels)];
}

// Each fault, or oddity, in each of the four calls that can have it.
function* edgeCases() {
  for (const type of [undefined, UNSIGNED_SHORT]) {
    for (const instances of [undefined, [1, 1]]) {
      const good = { type, starts: [0, 2], counts: [1, 1], instances };
      const both = drawn(type ? { '0,15': 1, '1,14': 1 } : { '0,0': 1, '1,2': 1 });
      const first = drawn(type ? { '0,15': 1 } : { '0,0': 1 });
      const [ENUM, VALUE, OPERATION] = ['ENUM', 'VALUE', 'OPERATION'].map((name) =>
        refused(`INVALID_${name}`),
      );
      const changes = [
        [{}, both],
        [{ drawCount: 0 }, drawn({})],
        [{ drawCount: 1.9 }, first],
        [
          {
            drawCount: '2',
            counts: ['1', 1.9],
            starts: [null, 2 ** 32 + 2],
            offsets: [0.5, '0', null],
          },
          both,
        ],
        [{ drawCount: -1 }, VALUE],
        [{ drawCount: 2 ** 31 }, VALUE],
        [{ drawCount: 3 }, OPERATION],
        [{ offsets: [1, 0, 0] }, OPERATION],
        [{ offsets: [0, 1, 0] }, OPERATION],
        [{ offsets: [-1, 0, 0] }, OPERATION],
        [{ offsets: [2, 0, 0], drawCount: 0 }, OPERATION],
        [{ starts: [], counts: [] }, OPERATION],
        [{ counts: [1, -1] }, VALUE],
        [{ counts: [1, -1], lists: 'uint32' }, VALUE],
        [{ starts: [0, -2] }, type ? OPERATION : VALUE],
        [{ starts: [0, -2], counts: [1, 0] }, type ? first : VALUE],
        [{ starts: [0, 1000], counts: [1, 0] }, first],
        [{ mode: 7 }, ENUM],
        [{ mode: 7, counts: [0, 0] }, ENUM],
        [{ mode: 7, drawCount: 0 }, drawn({})],
        [{ starts: 0 }, refused('TypeError')],
        [{ starts: null }, refused('TypeError')],
        [{ starts: { length: 2 } }, refused('TypeError')],
        [{ spoiler: 'noProgram' }, OPERATION],
        [{ spoiler: 'incompleteFramebuffer' }, refused('INVALID_FRAMEBUFFER_OPERATION')],
      ];
      if (type) {
        changes.push(
          [{ type: FLOAT }, ENUM],
          [{ starts: [0, 3] }, OPERATION],
          [{ starts: [0, 3], counts: [1, 0] }, OPERATION],
          [{ starts: [0, 30] }, drawn({ '0,15': 1, '1,0': 1 })],
          [{ starts: [0, 30], counts: [1, 2] }, OPERATION],
          [{ counts: [1, 2 ** 31 - 1] }, OPERATION],
          [{ spoiler: 'noElementBuffer' }, OPERATION],
        );
      }
      if (instances) {
        changes.push(
          [{ instances: [1, 0] }, first],
          [{ instances: [1, -1] }, VALUE],
          [{ instances: [1] }, OPERATION],
          [{ offsets: [0, 0, 1] }, OPERATION],
        );
      }
      if (type && instances)
        changes.push([{ starts: [-2, 2], instances: [0, 1] }, drawn({ '1,14': 1 })]);

      for (const [change, expected] of changes) {
        const made = callFor({ ...good, ...change });
        yield [`${made.method} with ${JSON.stringify(change)}`, made, expected];
      }
      const whole = callFor(good);
      yield [
        `${whole.method} without a draw count`,
        { ...whole, args: whole.args.slice(0, -1) },
        refused('TypeError'),
      ];
    }
  }
}

// In order: a divisor lasts.
const INSTANCING_CASES = [
  ['drawArraysInstancedANGLE', [POINTS, 2, 2, 3], drawn({ '0,2': 7, '0,3': 7 })],
  [
    'drawElementsInstancedANGLE',
    [POINTS, 2, UNSIGNED_SHORT, 4, 2],
    drawn({ '0,13': 3, '0,12': 3 }),
  ],
  ['drawArraysInstancedANGLE', [POINTS, 2, 2, 0], drawn({})],
  ['drawArraysInstancedANGLE', [POINTS, 2, 2, -1], refused('INVALID_VALUE')],
  ['drawArraysInstancedANGLE', [7, 2, 2, 1], refused('INVALID_ENUM')],
  ['drawArraysInstancedANGLE', [POINTS, 2, 2], refused('TypeError')],
  ['drawElementsInstancedANGLE', [POINTS, 2, UNSIGNED_SHORT, 3, 2], refused('INVALID_OPERATION')],
  ['drawElementsInstancedANGLE', [POINTS, 2, FLOAT, 4, 2], refused('INVALID_ENUM')],
  ['vertexAttribDivisorANGLE', [1000, 1], refused('INVALID_VALUE')],
  ['vertexAttribDivisorANGLE', [1, 2], drawn({})],
  ['drawArraysInstancedANGLE', [POINTS, 2, 1, 5], drawn({ '0,2': 1 + 1 + 2 + 2 + 4 })],
].map(([method, args, expected]) => [
  `${method}(${args})`,
  { method, args, type: UNSIGNED_SHORT },
  expected,
]);

const below = seeded(1);
const RANDOM_CASES = Array.from({ length: 60 }, (_, i) => randomCase(below, i));

const THREE_ROWS = drawn({ '0,4': 1, '1,5': 1, '2,6': 1 });

test('a bundler ships it in under 2 KB gzipped', () => {
  assert.match(library, /multiDrawElementsInstancedWEBGL/);
  const size = gzipSync(library).length;
  assert.ok(size < 2000, `${size} bytes`);
});

function testContext(inPage, { version, hidden, isEmulated }) {
  const source = sourceWithRow('gl_DrawID');
  const target = version === 2 ? 'essl300' : 'essl100';
  const [shaders, withoutDrawId] = translatePrograms([source, sourceWithRow('7')], target);
  const setting = { version, hidden, shaders };

  async function checkCases(cases) {
    const results = await inPage(
      'makeCalls',
      setting,
      cases.map(([, made]) => made),
    );
    cases.forEach(([name, , expected], i) =>
      assert.deepEqual({ name, ...results[i] }, { name, ...expected }),
    );
  }

  test('the objects have the members of the extensions, and are those where they exist', async () => {
    assert.deepEqual(await inPage('describeObjects', setting), {
      divisor: 0,
      batches: {
        isOwn: !isEmulated,
        members: ['ArraysInstanced', 'Arrays', 'ElementsInstanced', 'Elements'].map(
          (name) => `multiDraw${name}WEBGL`,
        ),
      },
      instancing: {
        isOwn: version === 1,
        members: [
          'VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE=35070',
          'drawArraysInstancedANGLE',
          'drawElementsInstancedANGLE',
          'vertexAttribDivisorANGLE',
        ],
      },
    });
  });

  test('seeded batches light the pixels that their lists name', () => checkCases(RANDOM_CASES));
  test('a faulty batch sets its error and draws nothing', () => checkCases([...edgeCases()]));
  test('the calls of ANGLE_instanced_arrays', () => checkCases(INSTANCING_CASES));

  test('a plain draw after a batch has the ID 0', async () => {
    assert.deepEqual(await inPage('drawThenDrawPlainly', setting), [
      THREE_ROWS,
      drawn({ '0,9': 1 }),
    ]);
  });

  test('the draw ID may have another name', async () => {
    const [named] = translatePrograms([source], target, '--draw-id-name', 'which');
    const [batch] = await inPage('drawThenDrawPlainly', { ...setting, shaders: named }, 'which');
    assert.deepEqual(batch, THREE_ROWS);
  });

  test('a program that was compiled before the first call gets its IDs too', async () => {
    const draws = [THREE_ROWS, THREE_ROWS];
    assert.deepEqual(await inPage('askLate', setting, false), { isOwn: false, draws });
    assert.deepEqual(await inPage('askLate', setting, true), { isOwn: !isEmulated, draws });
  });

  test('programs may be relinked, swapped and deleted', async () => {
    const oneRow = drawn({ '7,4': 1, '7,5': 1, '7,6': 1 });
    const expected = [THREE_ROWS, oneRow, THREE_ROWS, oneRow, THREE_ROWS, THREE_ROWS];
    assert.deepEqual(await inPage('changePrograms', setting, withoutDrawId), expected);
  });

  test('the element buffer may grow and shrink', async () => {
    const [small, grown, shrunk] = await inPage('resizeElementBuffer', setting, [4, 12, 11]);
    assert.deepEqual(
      [small, grown],
      [refused('INVALID_OPERATION'), drawn({ '0,15': 1, '1,4': 1 })],
    );
    assert.deepEqual(shrunk.errors, ['INVALID_OPERATION']);
  });

  test('the objects outlive a lost context', async () => {
    assert.deepEqual(
      await inPage('loseAndRestore', setting),
      Array(2 + 3).fill(drawn({ '0,4': 1, '1,5': 3 })),
    );
  });

  test("the context's state and its earlier errors stay", async () => {
    assert.deepEqual(await inPage('changedState', setting), []);
    assert.deepEqual(await inPage('keepEarlierError', setting), ['INVALID_ENUM']);
  });
}

const BROWSERS = {
  chromium: [{ isEmulated: false }, { isEmulated: true, hidden: 'WEBGL_multi_draw' }],
  firefox: [{ isEmulated: true }],
};

for (const [name, settings] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser, page;
    before(async () => {
      browser = await launch(name);
      page = await browser.open({ texts: { '/esslc-draw.js': library } });
    });
    after(() => browser?.close());
    const inPage = (...args) => call(page, '/tests/web/pages/draw.js', ...args);

    for (const setting of settings) {
      for (const version of [1, 2]) {
        const path = setting.isEmulated ? 'emulated' : 'the extension';
        describe(`WebGL ${version}, ${path}`, () => testContext(inPage, { ...setting, version }));
      }
    }
  });
}
