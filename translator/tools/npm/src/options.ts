import type { JudgingOptions, WritingOptions } from './types.js';

export type Patterns = string | RegExp | readonly (string | RegExp)[];

export interface PluginOptions extends JudgingOptions, WritingOptions {
  /** The files to import as shaders. By default, those with a shader's suffix. */
  include?: Patterns;
  /** Files that are neither imported as shaders nor checked. */
  exclude?: Patterns;
  /** With `false`, a shader is only bundled, and no module is searched for shaders. */
  check?: boolean;
  /** With `false`, stages with the same stem are not held against each other. */
  link?: boolean;
  /** By default, on in a build and off in the dev server and in Rollup's watch mode. */
  minify?: boolean;
  /** Also export `reflection`. */
  reflect?: boolean;
  /** Import the whole program of which a file is a stage, as `{vertex, fragment, reflection}`. */
  program?: boolean;
  /** What the engine adds to each shader: `three`, `shadertoy` or `pixi`. */
  preset?: string;
  /** The file to use in place of the nearest esslc.toml, or `false` for none. */
  config?: string | false;
  includeFolders?: string | readonly string[];
  /** Changes each shader's text last of all. */
  onComplete?: (shader: string, path: string) => string | undefined | Promise<string | undefined>;
  /** With `false`, a change to an included file updates nothing. */
  watch?: boolean;
  /** Where `#include /a.glsl` starts, below the project's root. */
  root?: string;
  /** The suffix to try after an included name, before `glsl`. */
  defaultExtension?: string;
  /** Words that stand for `#include` at the start of a line. */
  importKeywords?: readonly string[];
  /** vite-plugin-glsl's name for `includeOnce`. */
  removeDuplicatedImports?: boolean;
  /** For vite-plugin-glsl's users. The check reports a repeat that does harm, whatever this is. */
  warnDuplicatedImports?: boolean;
}
