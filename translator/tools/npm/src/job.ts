// The plug-in's work on one module: its runs, what they found, and the code that comes of them.

import type { Rollup } from 'vite';

import type { PluginOptions } from './options.js';
import type { Command, Finding, Project } from './project.js';

export type Context = Pick<Rollup.PluginContext, 'addWatchFile' | 'warn'>;

export const MODULE = /\.([cm]?[jt]s|[jt]sx|vue|svelte|html)$/;
export const OTHER_LANGUAGE = /\.(wgsl|slang)$/i;
export const DEPENDENCY = /\/node_modules\//;

const SHADER_MODULE = /\.(glsl|vert|frag)\.[cm]?[jt]s$/;

// What `esslc reflect` puts before the reflection itself. The paths are not for a page to see.
const HEADING = ['vertex', 'fragment', 'path', 'stage', 'ok'];

type Entry = Partial<Record<'vertex' | 'fragment', string>>;

// The bundler follows modules itself, and to watch them here would spoil their hot updates.
function needsWatching(file: string): boolean {
  return !DEPENDENCY.test(file) && (!MODULE.test(file) || SHADER_MODULE.test(file));
}

// The first finding gives the headline and the place, and all the rest is the frame.
function logOf(findings: Finding[], module: string) {
  const [{ file, line, column }] = findings as [Finding];
  const lines = findings.flatMap(({ text }) => text.trimEnd().split('\n'));
  if (line === 0) return { message: lines.join('\n'), id: file || module };
  const [message = '', ...frame] = lines;
  return { message, id: file, loc: { file, line, column }, frame: frame.join('\n') };
}

// Where in the plug-in an error was thrown is of no use to its reader.
function errorOf(log: { message: string }): Error {
  return Object.assign(new Error(log.message), log, { stack: '' });
}

export class Job {
  readonly #project: Project;
  readonly #context: Context;
  readonly #options: PluginOptions;
  readonly #file: string;
  readonly #texts: Map<string, string>;
  readonly #warnings = new Set<string>();

  constructor(
    project: Project,
    context: Context,
    options: PluginOptions,
    file: string,
    text: string,
  ) {
    this.#project = project;
    this.#context = context;
    this.#options = options;
    this.#file = file;
    this.#texts = new Map([[file, text]]);
  }

  /** Gives the pieces of what the command would print, or throws its errors. */
  run(command: Command, file = this.#file): Uint8Array[] {
    const options = this.#options;
    const { findings, printed, filesRead } = this.#project.run(command, file, this.#texts, options);
    for (const other of options.watch === false ? [] : filesRead) {
      if (other !== this.#file && needsWatching(other)) this.#context.addWatchFile(other);
    }
    for (const finding of findings) {
      if (finding.severity === 'error' || this.#warnings.has(finding.text)) continue;
      this.#warnings.add(finding.text);
      this.#context.warn(logOf([finding], file));
    }
    // Bundling moves a `#version` that follows comments up to the first line.
    const isCured = (code: string) =>
      code === 'version-not-on-first-line' && command === 'check' && !MODULE.test(file);
    const errors = findings.filter(({ severity, code }) => severity === 'error' && !isCured(code));
    if (errors.length > 0) throw errorOf(logOf(errors, file));
    return printed;
  }

  /** The code of the module that an imported shader becomes. */
  async toModule(): Promise<string> {
    const { check = true, target, reflect, program } = this.#options;
    const isOurs = !OTHER_LANGUAGE.test(this.#file) && !DEPENDENCY.test(this.#file);
    if (check && isOurs && !target) this.run('check');
    if (!reflect && !program) return `export default ${await this.#literal(this.#file)};\n`;

    const entry = this.#reflect();
    const keys = Object.entries(entry).filter(([key]) => !HEADING.includes(key));
    const reflection = `export const reflection = ${JSON.stringify(Object.fromEntries(keys))};\n`;
    if (!program) return `${reflection}export default ${await this.#literal(this.#file)};\n`;

    if (!entry.vertex || !entry.fragment) {
      const help = 'give its other stage the same stem, or add a [[program]] to esslc.toml';
      throw errorOf({ message: `${this.#file} is in no program: ${help}` });
    }
    const vertex = await this.#literal(entry.vertex);
    const fragment = await this.#literal(entry.fragment);
    return `${reflection}export default { vertex: ${vertex}, fragment: ${fragment}, reflection };\n`;
  }

  // A stage's output, as an expression.
  async #literal(file: string): Promise<string> {
    const { target, onComplete } = this.#options;
    const output = this.#sole(this.run(target ? 'translate' : 'bundle', file)) ?? new Uint8Array();
    if (target === 'spirv') return `new Uint32Array([${new Uint32Array(output.buffer).join()}])`;
    const text = Buffer.from(output).toString();
    return JSON.stringify((await onComplete?.(text, file)) ?? text);
  }

  #reflect(): Entry {
    const json = Buffer.concat(this.run('reflect')).toString();
    const { programs, files } = JSON.parse(json) as Record<'programs' | 'files', Entry[]>;
    return this.#sole([...programs, ...files]) ?? {};
  }

  #sole<T>(results: T[]): T | undefined {
    if (results.length <= 1) return results[0];
    const cause = 'esslc.toml gives it variants, or puts it in several programs';
    const message = `${this.#file} has several outputs, and an import takes one: ${cause}`;
    throw errorOf({ message });
  }
}
