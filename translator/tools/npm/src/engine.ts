// The library's instance, which wasm/library.cpp is the other side of.

import { Channel, type Message } from './channel.js';
import { ALPHABET, SIZE, TEXT } from './embedded.js';
import type { IncludeReader, SourceFile } from './types.js';

/** As `Action` in wasm/library.cpp. */
const ACTIONS = ['check', 'translate', 'bundle', 'preprocess'] as const;
export type Action = (typeof ACTIONS)[number];

// WebAssembly's memory never shrinks, so an instance that a huge shader has swollen is let go.
const MOST_MEMORY_KEPT = 64 << 20;

let compiled: WebAssembly.Module | undefined;
let idle: Engine | undefined;

function compileModule(): WebAssembly.Module {
  const keyOf = (first: number, second = 0) => first | (second << 7);
  const values = new Int16Array(1 << 14).fill(-1);
  for (const [value, code] of ALPHABET.entries()) {
    values[keyOf(code.charCodeAt(0), code.charCodeAt(1) || 0)] = value;
  }
  // A code is no shorter than its byte, so the text is decoded in place.
  const bytes = new TextEncoder().encode(TEXT);
  for (let from = 0, to = 0; to < SIZE; to++) {
    const first = bytes[from++] as number;
    const value = values[first] as number;
    bytes[to] = value >= 0 ? value : (values[keyOf(first, bytes[from++])] as number);
  }
  return new WebAssembly.Module(bytes.subarray(0, SIZE));
}

/** Throws unless `file` has what a SourceFile must. `role` names it in the message. */
export function requireFile(file: unknown, role: string): asserts file is SourceFile {
  const { name, text } = (file ?? {}) as Partial<SourceFile>;
  const isText = typeof text === 'string' || text?.BYTES_PER_ELEMENT === 1;
  if (typeof name === 'string' && isText) return;
  throw new TypeError(`esslc: ${role} must be {name, text}, such as {name: 'sky.frag', text}`);
}

export class Engine {
  readonly #channel = new Channel();
  #options = '';
  #readInclude: IncludeReader | undefined;
  #thrown: unknown[] = [];

  /**
   * Lends an engine to `work`. One that is busy, as when an include reader calls the library, or
   * that an exception has left in an unknown state, is not lent again.
   */
  static lend<T>(work: (engine: Engine) => T): T {
    const engine = idle ?? new Engine();
    idle = undefined;
    const result = work(engine);
    if (engine.#channel.memory.length <= MOST_MEMORY_KEPT) idle = engine;
    return result;
  }

  private constructor() {
    const channel = this.#channel;
    const readInclude = (name: number, size: number, by: number, bySize: number, angled: 0 | 1) =>
      this.#answerInclude(channel.text(name, size), channel.text(by, bySize), angled);
    channel.open((compiled ??= compileModule()), { readInclude });
  }

  /** `sources` has three messages for each stage. `thrown` has what the reader threw, if any. */
  compile(action: Action, options: string, sources: Message[], readInclude?: IncludeReader) {
    const thrown: unknown[] = [];
    this.#thrown = thrown;
    this.#readInclude = readInclude;
    const inputs = [options === this.#options ? '' : options, ...sources];
    const numbers = [ACTIONS.indexOf(action), Number(sources.length > 3)];
    const { value, answers } = this.#channel.call('compile', inputs, ...numbers);
    this.#options = value ? options : '';
    this.#readInclude = undefined;
    return { isDone: value !== 0, answers, thrown };
  }

  render(diagnostic: string, colour: boolean) {
    const { value, answers } = this.#channel.call('render', [diagnostic], Number(colour));
    return { isDone: value !== 0, answers };
  }

  // An exception must not unwind the compiler, so the file counts as missing until the call ends.
  #answerInclude(name: string, includer: string, angled: 0 | 1): boolean {
    if (this.#thrown.length > 0) return false;
    try {
      const found = this.#readInclude?.({ name, includer, isAngled: angled === 1 });
      if (found === undefined || found === null) return false;
      if (found instanceof Promise) throw new TypeError('esslc: readInclude must not be async');
      const file = typeof found === 'string' ? { name, text: found } : found;
      requireFile(file, 'what readInclude gives');
      this.#channel.reply(file.name, file.text);
      return true;
    } catch (error) {
      this.#thrown.push(error);
      return false;
    }
  }
}
