// Runs the command's logic on one file of a bundler's project. wasm/bundler.cpp is the other side.

import fs from 'node:fs';
import path from 'node:path';

import { Channel, toJson, unlessFunction } from './channel.js';
import type { Patterns, PluginOptions } from './options.js';
import { openCommand, withErrno } from './system.js';
import type { Diagnostic } from './types.js';

export type Command = 'check' | 'translate' | 'reflect' | 'bundle';

export interface Finding extends Omit<Diagnostic, 'excerpt' | 'excerptColumn' | 'notes'> {
  /** As the command prints it. */
  text: string;
}

export interface Outcome {
  findings: Finding[];
  /** The pieces of what the command would print. */
  printed: Uint8Array[];
  filesRead: Set<string>;
}

/** With forward slashes, as Vite and the module both have them. */
export function slashed(file: string): string {
  return file.replaceAll(path.sep, '/');
}

// A shader that a project with three.js imports is most likely for three.js.
function likelyPreset(folder: string): string {
  try {
    const text = fs.readFileSync(path.join(folder, 'package.json'), 'utf8');
    if (/"(three|@react-three\/fiber|@threlte\/core|@tresjs\/core)"\s*:/.test(text)) return 'three';
  } catch {
    // There is none here.
  }
  const isTop = path.dirname(folder) === folder || fs.existsSync(path.join(folder, '.git'));
  return isTop ? '' : likelyPreset(path.dirname(folder));
}

// Turns vite-plugin-glsl's other words for a directive into `#include`.
function withIncludes(source: string | Buffer, keywords: readonly string[]): string | Buffer {
  if (keywords.length === 0) return source;
  const words = keywords.map((word) => word.replace(/\W/g, '\\$&')).join('|');
  const directive = new RegExp(`^([ \\t]*)(?:${words})(?=[ \\t])`, 'gm');
  return source.toString().replace(directive, '$1#include');
}

function optionsJson({ include = [], exclude = [], onComplete, ...rest }: PluginOptions): string {
  const spelt = (patterns: Patterns) =>
    [patterns].flat().map((each) => (each instanceof RegExp ? each.source : each));
  const patterns = { include: spelt(include), exclude: spelt(exclude) };
  return toJson({ ...rest, ...patterns, onComplete: unlessFunction(onComplete) });
}

export class Project {
  readonly root: string;
  readonly #preset: string;
  #channel: Channel | undefined;
  #readSource: (file: string) => string | Buffer = () => '';

  constructor(root: string) {
    this.root = root;
    this.#preset = likelyPreset(root);
  }

  /** `texts` stand for the contents of their files. */
  run(command: Command, file: string, texts: Map<string, string>, options: PluginOptions): Outcome {
    const filesRead = new Set<string>();
    const keywords = [options.importKeywords ?? []].flat().filter((word) => word !== '#include');
    this.#readSource = (name) => {
      const whole = slashed(path.resolve(name));
      filesRead.add(whole);
      return withIncludes(texts.get(whole) ?? fs.readFileSync(whole), keywords);
    };
    const json = optionsJson(options);
    const { answers } = this.#call('runForBundler', command, file, this.root, this.#preset, json);
    const [findings, ...printed] = answers as [string, ...Uint8Array[]];
    return { findings: JSON.parse(findings) as Finding[], printed, filesRead };
  }

  /** Runs remember the folders' entries and the project's words, so this must follow any change. */
  forgetFiles(): void {
    this.#channel = undefined;
  }

  /** As in Vite, a glob starts from the root, unless it is absolute or starts with `**`. */
  matches(pattern: string | RegExp, file: string): boolean {
    if (typeof pattern !== 'string') return file.search(pattern) >= 0;
    const start = path.parse(pattern).root || (/^(\.\.?\/)*/.exec(pattern)?.[0] ?? '');
    const base = pattern.startsWith('**') ? path.parse(file).root : path.resolve(this.root, start);
    const relative = slashed(path.relative(base, file));
    if (relative.startsWith('../')) return false;
    const glob = `/${slashed(pattern.slice(start.length))}`;
    const { value, answers } = this.#call('globMatches', glob, relative);
    if (typeof answers[0] === 'string') throw new TypeError(`esslc: ${answers[0]}`);
    return value !== 0;
  }

  // An instance that an exception has left in an unknown state is not used again.
  #call(name: string, ...inputs: string[]) {
    const channel = this.#channel ?? this.#open();
    this.#channel = undefined;
    const result = channel.call(name, inputs);
    this.#channel = channel;
    return result;
  }

  #open(): Channel {
    const channel = new Channel();
    const readSource = (name: number) => channel.reply(this.#readSource(channel.text(name)));
    openCommand(channel, withErrno(readSource));
    return channel;
  }
}
