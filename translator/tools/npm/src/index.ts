// The library, for Node, browsers and workers. A faulty shader gives diagnostics. A faulty argument
// throws a TypeError.

import { type Message, toJson, unlessFunction } from './channel.js';
import { type Action, Engine, requireFile } from './engine.js';
import type {
  Checked,
  Diagnostic,
  Linked,
  Options,
  OutputOf,
  Program,
  Reflection,
  Source,
  Target,
  Verdict,
  Written,
} from './types.js';

export type * from './types.js';

type OptionsFor<T extends Target> = Options & { target?: T };

/** Judges a shader as a browser does. Of a program, it also links the two stages. */
export function check(source: Source, options?: Options): Checked;
export function check(program: Program, options?: Options): Linked<Checked>;
export function check(input: Source | Program, options: Options = {}): Verdict {
  return compile('check', input, options);
}

/** Checks, and writes for `options.target`, by default the input's own version of ESSL. */
export function translate<T extends Target = 'essl'>(
  source: Source,
  options?: OptionsFor<T>,
): Written<OutputOf<T>>;
export function translate<T extends Target = 'essl'>(
  program: Program,
  options?: OptionsFor<T>,
): Linked<Written<OutputOf<T>>>;
export function translate(input: Source | Program, options: Options = {}): Verdict {
  return compile('translate', input, options, true);
}

/** Lists what a renderer must bind. With a `target`, it describes that translation. */
export function reflect(source: Source, options?: Options): Checked;
export function reflect(program: Program, options?: Options): Linked<Checked>;
export function reflect(input: Source | Program, options: Options = {}): Verdict {
  return compile(options?.target ? 'translate' : 'check', input, options, true);
}

/**
 * Writes text for an engine that preprocesses it again. Files are included; conditions, macros and
 * the engine's own `#include <chunk>` stay. With `minify`, it is right under any definitions.
 */
export function bundle(source: Source, options: Options = {}): Written {
  return compile('bundle', source, options) as Written;
}

/** Includes files, expands macros and settles conditions. */
export function preprocess(source: Source, options: Options = {}): Written {
  return compile('preprocess', source, options) as Written;
}

/** A diagnostic as the command prints it: its place, the source line, a caret, notes and help. */
export function render(diagnostic: Diagnostic, options?: { colour?: boolean }): string {
  const json = toJson(diagnostic);
  const colour = options?.colour ?? false;
  const { isDone, answers } = Engine.lend((engine) => engine.render(json, colour));
  if (!isDone) throw misuse(parse(answers[0]) as Diagnostic);
  return answers[0] as string;
}

function compile(action: Action, input: Source | Program, options: Options, reflects = false) {
  const isProgram = Object(input) === input && ('vertex' in input || 'fragment' in input);
  if (isProgram && action !== 'check' && action !== 'translate') {
    throw new TypeError(`esslc: ${action} takes one shader, not a program`);
  }
  const sources = isProgram
    ? [...messagesOf(input.vertex, '`vertex`'), ...messagesOf(input.fragment, '`fragment`')]
    : messagesOf(input, 'a shader');
  const json = optionsJson(options, reflects);

  let outcome;
  try {
    outcome = Engine.lend((engine) => engine.compile(action, json, sources, options?.readInclude));
  } catch (error) {
    if (!isTrap(error)) throw error;
    return failure(action, isProgram, diagnosticOf(error, sources[0] as string));
  }
  const { isDone, answers, thrown } = outcome;
  if (thrown.length > 0) throw thrown[0];
  if (isDone) return resultOf(action, isProgram, answers);
  const diagnostic = parse(answers.at(-1)) as Diagnostic;
  if (diagnostic.code === 'usage') throw misuse(diagnostic);
  return failure(action, isProgram, { ...diagnostic, file: sources[0] as string });
}

function optionsJson(options: Options, reflects: boolean): string {
  if (Object(options) !== options || Array.isArray(options)) return toJson(options);
  const { reflect = reflects, readInclude } = options;
  return toJson({ ...options, reflect, readInclude: unlessFunction(readInclude) });
}

function messagesOf(source: unknown, role: string): Message[] {
  requireFile(source, role);
  const { name, text, ...rest } = source;
  return [name, text, Object.keys(rest).length > 0 ? toJson(rest) : ''];
}

function resultOf(action: Action, isProgram: boolean, answers: Message[]): Verdict {
  const takeStage = () => {
    const stage = parse(answers.shift()) as Written<string | Uint32Array>;
    const output = action === 'check' ? undefined : answers.shift();
    if (output !== undefined) {
      stage.output = typeof output === 'string' ? output : new Uint32Array(output.buffer);
    }
    return stage;
  };
  const takeProgram = (): Linked<Checked> => {
    const [vertex, fragment] = [takeStage(), takeStage()];
    const { ok, diagnostics } = parse(answers.shift()) as Verdict;
    diagnostics.unshift(...vertex.diagnostics, ...fragment.diagnostics);
    return { ok, vertex, fragment, diagnostics };
  };
  const result: Verdict = isProgram ? takeProgram() : takeStage();
  if (answers.length > 0) result.reflection = parse(answers[0]) as Reflection;
  return result;
}

// Firefox reports the end of its stack as an InternalError, and the others as a RangeError.
function isTrap(error: unknown): error is Error {
  return error instanceof Error && /^(Runtime|Range|Internal)Error$/.test(error.name);
}

function diagnosticOf(trap: Error, file: string): Diagnostic {
  const place = { file, line: 0, column: 0, length: 0, excerpt: '', excerptColumn: 0 };
  // A worker's stack ends before the compiler's own limit on nesting is reached.
  if (/stack|recursion/.test(trap.message)) {
    const message = 'the shader nests too deeply for the stack that JavaScript has left';
    return { ...place, severity: 'error', code: 'nesting-limit', message };
  }
  const message = `the JavaScript engine stopped the compiler: ${trap.message}`;
  return { ...place, severity: 'error', code: 'internal-error', message };
}

// The result of a call that could not finish.
function failure(action: Action, isProgram: boolean, diagnostic: Diagnostic): Verdict {
  const verdict = { ok: false, diagnostics: [diagnostic] };
  const stage = { ...verdict, includes: [], ...(action !== 'check' && { output: '' }) };
  return isProgram ? ({ ...verdict, vertex: stage, fragment: stage } as Verdict) : stage;
}

function misuse({ message, help }: Diagnostic): TypeError {
  return new TypeError(`esslc: ${message}${help ? `; ${help}` : ''}`);
}

function parse(message: Message | undefined): unknown {
  return JSON.parse(message as string);
}
