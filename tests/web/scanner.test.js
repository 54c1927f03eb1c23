// The scanners of JavaScript and HTML, held against @babel/parser and parse5. The parser says where
// probes go: shaders with one undeclared name each. The command must report exactly those that the
// parser sees as strings, each at its own line and column, and nothing else.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';

import { parse } from '@babel/parser';
import * as parse5 from 'parse5';

import { ESSLC } from './support/native.js';
import { makeFolder } from './support/package.js';

const MODULES = path.resolve(createRequire(import.meta.url).resolve('@babel/parser/package.json'), '../../..');
const PROBES_IN_A_FILE = 4;

let probes = 0;
const shader = () => `void main() { gl_Position = probe${probes++}; }`;

function random(seed) {
  return count => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0, (seed >>> 8) % count);
}

function* nodesOf(root) {
  for (const waiting = [root]; waiting.length;) {
    const node = waiting.pop();
    yield node;
    for (const value of Object.values(node)) waiting.push(...[value].flat().filter(child => child?.type));
  }
}

function parseFile(name, text) {
  const plugins = [...(/\.tsx?$/.test(name) ? [['typescript', { dts: name.endsWith('.d.ts') }]] : []), ...(name.endsWith('x') ? ['jsx'] : [])];
  return parse(text, { sourceType: 'unambiguous', errorRecovery: true, attachComment: false, plugins });
}

function placeOf(name, text, offset) {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${name}:${lines.length}:${[...lines.at(-1)].length + 1}`;
}

const probesIn = (name, text, start = 0, end = text.length) =>
  [...text.slice(start, end).matchAll(/probe\d+/g)].map(match => placeOf(name, text, start + match.index));

// A probe goes before some statements and at the end, and a decoy into some comments.
function plant(name, source, pick) {
  const tree = parseFile(name, source);
  const statements = [...nodesOf(tree.program)].flatMap(node => /Program|Block/.test(node.type) ? node.body : []);
  const edits = [[source.length, `\n;\`${shader()}\`;`]];
  for (let i = 0; i < PROBES_IN_A_FILE && statements.length; i++) {
    const quote = '`"\''[pick(3)];
    edits.push([statements[pick(statements.length)].start, `;${quote}${shader()}${quote};`]);
    const comment = tree.comments[pick(tree.comments.length || 1)];
    if (comment) edits.push([comment.start + 2, ` ${quote}void main() { gl_Position = decoy; }${quote} `]);
  }
  return edits.sort((a, b) => b[0] - a[0]).reduce((text, [at, part]) => text.slice(0, at) + part + text.slice(at), source);
}

function reported(files) {
  const cwd = makeFolder({ 'esslc.toml': '', ...files });
  const { stdout } = spawnSync(ESSLC, ['check', '--format', 'json', '.'], { cwd, encoding: 'utf8', maxBuffer: Infinity });
  return JSON.parse(stdout).files.flatMap(file => file.diagnostics)
    .map(({ file, line, column, code }) => `${file}:${line}:${column}${code === 'undeclared-identifier' ? '' : ` ${code}`}`).sort();
}

function holdAgainstBabel(sources) {
  const pick = random(1);
  const files = Object.entries(sources).map(([name, source]) => [name, plant(name, source, pick)]);
  const expected = files.flatMap(([name, text]) => probesIn(name, text));
  assert.deepEqual(reported(Object.fromEntries(files)), expected.sort());
}

for (const [folder, pattern] of [
  ['eslint/lib/rules', /no-[a-m][^/]*\.js$/], // regular expressions and templates
  ['three/examples/jsm/libs', /^(fflate|lil-gui|stats|tween|ktx-parse)[^/]*\.js$/], // minified
  ['three/examples/jsm/loaders', /^[A-G][^/]*\.js$/],
  ['@types/node', /^[a-f][^/]*\.d\.ts$/], // generics
  ['@babel/parser/lib', /^index\.js$/],
]) {
  test(`the strings of ${folder} are where Babel has them`, () => {
    const sources = fs.readdirSync(path.join(MODULES, folder)).filter(name => pattern.test(name))
      .map(name => [name, fs.readFileSync(path.join(MODULES, folder, name), 'utf8')])
      .filter(([, source]) => !/void\s+main/.test(source));
    assert.ok(sources.length > 0);
    holdAgainstBabel(Object.fromEntries(sources));
  });
}

test('so are those among JSX, generics, divisions and regular expressions', () => {
  const statements = [
    'x = <p title="a ` \\">Don\'t // ` {/* " */} <b {...c}>{`${<i/>}`}</b></p>;', 'x = <>it\'s</>;',
    'x = <A.B<C> d={e > f} g=\'"\' />;', 'x = <T,>(a: T) => a;', 'let f: <T>(a: T) => T;',
    'x = <T extends U>(a: T): T => a / 2;', 'if (a) /`/.test(b);', 'x = (a) / 2 + "/`";', 'x = a++ / 2 + "/`";',
    'x = a! / 2 + "/`";', 'x = !/[/`]/.test(a);', '{} /"/.test(a);', 'x = {} / 2 + "/`";', 'x = a.return / 2 + "/`";',
    'x = a < b || c > /`/;', 'x = "\u{1F600}\\\n\\"";', 'x = `\\`${`${"}"}`}`;', 'function g() { return /\'/; }',
  ];
  const pick = random(2);
  const program = () => Array.from({ length: 12 }, () => statements[pick(statements.length)]).join([' ', '\n', '\r\n'][pick(3)]);
  holdAgainstBabel(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`${i}.tsx`, program()])));
});

test('the scripts of a page are those that parse5 finds', () => {
  const parts = [
    '<!--', '-->', '<textarea>', '</textarea>', '<title>', '</title>', '<style>', '</style>', '<p a="', '">', "<p a='", "'>",
    '<div>', '</div>', '\r\n', 'é < 2', '<?x ', '>', '<noscript>', '</noscript>',
    () => `<script>\`${shader()}\`</script>`, () => `<SCRIPT type=module>'${shader()}'</ScRiPt >`,
    () => `<script type=x-shader/x-vertex>${shader()}</script>`,
  ];
  const pick = random(3);
  const part = () => (one => typeof one === 'string' ? one : one())(parts[pick(2) ? pick(parts.length) : parts.length - 1 - pick(3)]);
  const pages = Array.from({ length: 200 }, (_, i) => [`${i}.html`, Array.from({ length: 8 }, part).join('')]);
  const scriptsOf = node => node.nodeName === 'script' ? node.childNodes : (node.childNodes ?? []).flatMap(scriptsOf);
  const expected = pages.flatMap(([name, page]) => scriptsOf(parse5.parse(page, { sourceCodeLocationInfo: true }))
    .flatMap(({ sourceCodeLocation: at }) => probesIn(name, page, at.startOffset, at.endOffset)));
  assert.ok(expected.length > 200);
  assert.deepEqual(reported(Object.fromEntries(pages)), expected.sort());
});
