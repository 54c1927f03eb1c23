// The plug-in for Vite and Rollup.

import fs from 'node:fs';
import path from 'node:path';

import type { Plugin, Rollup, ViteDevServer } from 'vite';

import { type Context, DEPENDENCY, Job, MODULE, OTHER_LANGUAGE } from './job.js';
import type { Patterns, PluginOptions } from './options.js';
import { Project, slashed } from './project.js';

export type { Patterns, PluginOptions };

const SHADER = /\.(glsl|essl|wgsl|vert|frag|vs|fs|vsh|fsh)$/i;

// With the first, Vite has made a module of the file. The second are its own notes.
const ASSET_QUERIES = ['raw', 'url', 'inline', 'no-inline'];
const VITE_QUERIES = ['import', 't', 'v', 'used'];

function splitId(id: string): [file: string, query: string] {
  const mark = id.includes('?') ? id.indexOf('?') : id.length;
  return [slashed(id.slice(0, mark)), id.slice(mark)];
}

// `?target=wgsl&reflect&minify=false`. Nothing if the import is not for this plug-in.
function optionsInQuery(query: string): object | undefined {
  const entries = [...new URLSearchParams(query)].filter(([key]) => !VITE_QUERIES.includes(key));
  if (entries.some(([key]) => ASSET_QUERIES.includes(key))) return undefined;
  const valueOf = (word: string) => (['', 'true', 'false'].includes(word) ? word !== 'false' : word);
  return Object.fromEntries(entries.map(([key, word]) => [key, valueOf(word)]));
}

/** Imports shader files as strings, and checks them and the shaders in the strings of any module. */
export default function esslc(options: PluginOptions = {}): { name: string } {
  let project = new Project(process.cwd());
  let isVite = false;
  let server: ViteDevServer | undefined;
  let hasFailed = false;

  const [mistake] = project.run('check', '', new Map(), options).findings;
  if (mistake) throw new TypeError(`esslc/vite: ${mistake.text.trimEnd()}`);

  const matchesAny = (patterns: Patterns, file: string) =>
    [patterns].flat().some((pattern) => project.matches(pattern, file));
  const isLeftOut = (file: string) => !path.isAbsolute(file) || matchesAny(options.exclude ?? [], file);
  const isShader = (file: string) => !isLeftOut(file) && matchesAny(options.include ?? SHADER, file);

  function checkStrings(context: Context, file: string, text: string): void {
    if (options.check === false || !MODULE.test(file) || DEPENDENCY.test(file)) return;
    if (!text.includes('main') || isLeftOut(file) || !fs.existsSync(file)) return;
    new Job(project, context, options, file, text).run('check');
  }

  async function transform(context: Rollup.PluginContext, text: string, id: string) {
    const [file, query] = splitId(id);
    const inQuery = optionsInQuery(query);
    if (inQuery && isShader(file) && fs.existsSync(file)) {
      const minify = options.minify ?? (isVite ? !server : !context.meta.watchMode);
      const fixed = OTHER_LANGUAGE.test(file) && { minify: false, target: undefined, reflect: false };
      const job = new Job(project, context, { ...options, minify, ...fixed, ...inQuery }, file, text);
      return { code: await job.toModule(), map: { mappings: '' }, moduleType: 'js' };
    }
    // With a query, it is a part that another plug-in has cut from a file that was checked whole.
    if (!query) checkStrings(context, file, text);
    return null;
  }

  // Vite does not know what a module that failed depends on, so any change reloads the page.
  async function notingFailure<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }

  const plugin: Plugin = {
    name: 'esslc',
    enforce: 'pre',

    configResolved({ root }) {
      isVite = true;
      project = new Project(root);
    },

    configureServer(devServer) {
      server = devServer;
      devServer.watcher.on('all', () => {
        if (!hasFailed) return;
        hasFailed = false;
        devServer.ws.send({ type: 'full-reload' });
      });
    },

    // Vite takes care of an import's query, and Rollup does not.
    async resolveId(source, importer) {
      const [name, query] = splitId(source);
      if (isVite || !query || !optionsInQuery(query)) return null;
      const found = await this.resolve(name, importer);
      return found && !found.external && isShader(slashed(found.id)) ? found.id + query : null;
    },

    load(id) {
      const [file, query] = splitId(id);
      if (isVite || !query || !optionsInQuery(query) || !isShader(file)) return null;
      this.addWatchFile(file);
      return fs.readFileSync(file, 'utf8');
    },

    transform: {
      order: 'pre',
      handler(text, id) {
        return notingFailure(() => transform(this, text, id));
      },
    },

    // In a build, a page comes to `transform`.
    transformIndexHtml: {
      order: 'pre',
      handler(text, { filename }) {
        if (!server) return;
        const { watcher, config } = server;
        const context: Context = {
          addWatchFile: (file) => watcher.add(file),
          warn: (log) => config.logger.warn((log as Rollup.RollupLog).message),
        };
        return notingFailure(() => checkStrings(context, slashed(filename), text));
      },
    },
  };
  return plugin;
}
