// The plug-in for Vite and Rollup.

import fs from 'node:fs';
import path from 'node:path';

import type { Plugin, Rollup, ViteDevServer } from 'vite';

import { type Context, DEPENDENCY, Job, MODULE, OTHER_LANGUAGE } from './job.js';
import type { Patterns, PluginOptions } from './options.js';
import { Project, slashed } from './project.js';

export type { Patterns, PluginOptions };

const SHADER = /\.(glsl|essl|wgsl|vert|frag|vs|fs|vsh|fsh)$/i;
const CONFIG = /[\\/]esslc\.toml$/i;

// With these, Vite has made a module of the file.
const ASSET_QUERIES = ['raw', 'url', 'inline', 'no-inline'];
// These are Vite's own notes.
const VITE_QUERIES = ['import', 't', 'v', 'used'];
// Whoever can reach the dev server can write a query, so none of these names a file.
const OPTION_QUERIES = [
  'target', 'reflect', 'program', 'minify', 'check', 'link', 'drawId', 'drawIdName', 'guarded',
  'flipY', 'lineDirectives',
];

const ONLY_BUNDLED = { minify: false, target: undefined, reflect: false, program: false };

function splitId(id: string): [file: string, query: string] {
  const mark = id.includes('?') ? id.indexOf('?') : id.length;
  return [slashed(id.slice(0, mark)), id.slice(mark)];
}

function isAsset(query: string): boolean {
  return [...new URLSearchParams(query).keys()].some((key) => ASSET_QUERIES.includes(key));
}

// `?target=wgsl&reflect&minify=false`
function optionsInQuery(query: string): PluginOptions {
  const options: Record<string, string | boolean> = {};
  for (const [key, word] of new URLSearchParams(query)) {
    if (OPTION_QUERIES.includes(key)) {
      options[key] = ['', 'true', 'false'].includes(word) ? word !== 'false' : word;
    } else if (!VITE_QUERIES.includes(key)) {
      throw new Error(`unknown query \`${key}\`; use one of ${OPTION_QUERIES.join(', ')}`);
    }
  }
  return options;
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
  // Another plug-in's virtual module has a name that is no file.
  const isOurs = (file: string) =>
    path.isAbsolute(file) && !matchesAny(options.exclude ?? [], file) && fs.existsSync(file);
  const isShader = (file: string, query: string) =>
    matchesAny(options.include ?? SHADER, file) && !isAsset(query) && isOurs(file);

  function checkStrings(context: Context, file: string, text: string): void {
    if (options.check === false || !MODULE.test(file) || DEPENDENCY.test(file)) return;
    if (!text.includes('main') || !isOurs(file)) return;
    new Job(project, context, options, file, text).run('check');
  }

  async function transform(context: Rollup.PluginContext, text: string, id: string) {
    const [file, query] = splitId(id);
    if (isShader(file, query)) {
      const minify = options.minify ?? (isVite ? !server : !context.meta.watchMode);
      const own = OTHER_LANGUAGE.test(file) ? ONLY_BUNDLED : { minify, ...optionsInQuery(query) };
      const code = await new Job(project, context, { ...options, ...own }, file, text).toModule();
      return { code, map: { mappings: '' }, moduleType: 'js' };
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
      devServer.watcher.on('all', (event, file) => {
        project.forgetFiles();
        const isNewConfig = event === 'add' && CONFIG.test(file);
        if (isNewConfig) devServer.moduleGraph.invalidateAll();
        if (!hasFailed && !isNewConfig) return;
        hasFailed = false;
        devServer.ws.send({ type: 'full-reload' });
      });
    },

    buildStart() {
      project.forgetFiles();
    },

    // Vite takes care of an import's query, and Rollup does not.
    async resolveId(source, importer) {
      const [name, query] = splitId(source);
      if (isVite || !query) return null;
      const found = await this.resolve(name, importer);
      if (!found || found.external || !isShader(slashed(found.id), query)) return null;
      return found.id + query;
    },

    load(id) {
      const [file, query] = splitId(id);
      if (isVite || !query || !isShader(file, query)) return null;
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
