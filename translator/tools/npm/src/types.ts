// The words are the command's, and the keys those of its JSON.

export type Stage = 'vertex' | 'fragment';

export type TextTarget =
  | 'essl'
  | 'essl100'
  | 'essl300'
  | 'glsl120'
  | 'glsl150'
  | 'glsl330'
  | 'glsl410'
  | 'glsl460'
  | 'wgsl';

/** `essl` is the input's own version. */
export type Target = TextTarget | 'spirv';

/** `true` defines a macro as 1, and `false` leaves it undefined. */
export type Defines = Record<string, string | number | boolean | undefined>;

export interface SourceFile {
  name: string;
  /** Bytes are read as UTF-8. */
  text: string | Uint8Array;
}

/** Text that is read before a shader. It may hold the `#version`. */
export interface Prelude {
  name?: string;
  text: string;
}

export interface Source extends SourceFile {
  /** By default, as the name or `#pragma shader_stage(...)` says. */
  stage?: Stage;
  /** Where the text starts in its file, for a shader that lies inside a page. */
  firstLine?: number;
  firstColumn?: number;
  /** This stage's own, which come after those of the options. */
  defines?: Defines;
  preludes?: Prelude | readonly Prelude[];
}

export interface Program {
  vertex: Source;
  fragment: Source;
}

export interface IncludeRequest {
  /** What the directive names, without quotes or angle brackets. */
  name: string;
  /** The name of the file that has the directive. */
  includer: string;
  isAngled: boolean;
}

/**
 * Gives the file, or just its text, or nothing if there is none. `#pragma once` tells files apart
 * by their names. What it throws comes out of the call.
 */
export type IncludeReader = (request: IncludeRequest) => SourceFile | string | null | undefined;

/** Values by WebGL's names, such as `MAX_VARYING_VECTORS`, over those of `base`. */
export interface Limits {
  base?: 'desktop' | 'webgl1' | 'webgl2';
  [name: `${'MAX' | 'MIN'}_${string}`]: number;
}

/** What is judged, and how. */
export interface JudgingOptions {
  /** By default, as `#version` says. `gles` lifts the rules that only WebGL has. */
  profile?: 'auto' | 'webgl1' | 'webgl2' | 'gles';
  /** Those that the page has enabled, by WebGL name. By default, those that the shader names. */
  extensions?: 'named' | 'all' | 'none' | readonly string[];
  limits?: 'desktop' | 'minimum' | Limits;
  defines?: Defines;
  /** Read each included file once, as if it had `#pragma once`. */
  includeOnce?: boolean;
  warningsAsErrors?: boolean;
  /** The codes of warnings not to give. */
  silence?: string | readonly string[];
}

/** What is written. */
export interface WritingOptions {
  target?: Target;
  /** What `gl_DrawID` becomes. `auto`, the default, is what `esslc/draw` supplies. */
  drawId?: 'auto' | 'uniform' | 'native' | 'attribute';
  /** By default `esslc_DrawID`. */
  drawIdName?: string;
  /** Locations by name, as `bindAttribLocation` gives them. A matrix takes the next ones too. */
  attributes?: Record<string, number>;
  /** Start variables at zero and clamp indices, as a browser does. On by default. */
  guarded?: boolean;
  /** For drawing straight to a top-left swap chain. */
  flipY?: boolean;
  minify?: boolean;
  lineDirectives?: boolean;
  /** Where resources go in SPIR-V and WGSL, in which a set is a group. */
  bindings?: {
    uniformSet?: number;
    firstUniformBinding?: number;
    samplerSet?: number;
    firstSamplerBinding?: number;
    drawIdSlot?: number;
  };
}

export interface Options extends JudgingOptions, WritingOptions {
  preludes?: Prelude | readonly Prelude[];
  /** Without it, no `#include` finds its file. */
  readInclude?: IncludeReader;
  /** Fill the result's `reflection`. On by default in `translate`. */
  reflect?: boolean;
}

/** A place in a file that the user wrote. */
export interface Note {
  file: string;
  /** From 1, or 0 if the message is about the whole file. */
  line: number;
  /** From 1, in code points. */
  column: number;
  length: number;
  message: string;
  /** The source line, clipped if it is long, and where `column` falls in it. */
  excerpt: string;
  excerptColumn: number;
}

export interface Diagnostic extends Note {
  severity: 'error' | 'warning';
  /** It is stable: `undeclared-identifier`. */
  code: string;
  help?: string;
  notes?: Note[];
}

export interface Verdict {
  ok: boolean;
  /** Of a program: those of the vertex shader, of the fragment shader and of linking. */
  diagnostics: Diagnostic[];
  /** Only if `ok`, and if it was asked for. */
  reflection?: Reflection;
}

export interface Checked extends Verdict {
  stage?: Stage;
  /** The names of the files that were included, each once. */
  includes: string[];
}

export interface Written<Output = string> extends Checked {
  /** Empty unless `ok`. */
  output: Output;
}

export interface Linked<StageResult> extends Verdict {
  vertex: StageResult;
  fragment: StageResult;
}

export type OutputOf<T extends Target> = T extends 'spirv' ? Uint32Array : string;

export interface Variable {
  /** As WebGL gives it: `lights[0].colour`. */
  name: string;
  /** The same in the translated shader. */
  outputName: string;
  type: string;
  /** An array's length, or 1. */
  size: number;
  precision?: 'lowp' | 'mediump' | 'highp';
}

export interface Attribute extends Variable {
  location?: number;
}

export interface Varying extends Variable {
  location?: number;
  component?: number;
  interpolation: 'smooth' | 'flat' | 'noperspective';
  invariant: boolean;
}

export interface FragmentOutput extends Variable {
  location: number;
  index: number;
}

/** The numbers are there in SPIR-V and WGSL. */
export interface Resource {
  stages: Stage[];
  set?: number;
  binding?: number;
  bindingCount?: number;
}

export interface Uniform extends Variable, Resource {
  /** With the next four, its place in a block, in bytes by the std140 rules. */
  block?: string;
  offset?: number;
  arrayStride?: number;
  matrixStride?: number;
  rowMajor?: boolean;
  /** In WGSL, a sampler is a texture at `binding` and a sampler here. */
  samplerBinding?: number;
  /** Of one that the output adds: what the host must put there. */
  duty?: string;
  dutyKind?:
    | 'depth_range_near'
    | 'depth_range_far'
    | 'depth_range_diff'
    | 'sample_count'
    | 'view_index'
    | 'framebuffer_height'
    | 'sampler_state';
  /** What its initialiser gives each component, in desktop GLSL. */
  default?: number[];
}

export interface UniformBlock extends Resource {
  name: string;
  outputName: string;
  size: number;
  /** A multiple of 16: a buffer of this size suits every API. */
  paddedSize: number;
  layout: 'std140' | 'shared' | 'packed';
  holdsLooseUniforms?: true;
}

/** Where the output finds `gl_DrawID`, `gl_BaseVertex` or `gl_BaseInstance`. */
export interface DrawParameter {
  builtin: string;
  source:
    | 'native'
    | 'uniform'
    | 'native_plus_uniform'
    | 'native_or_uniform'
    | 'attribute'
    | 'push_constant'
    | 'constant_buffer';
  name: string;
  location?: number;
  offset?: number;
  slot?: number;
  /** What the host must do, in a sentence. */
  duty: string;
  dutyKind: 'draw_index' | 'base_vertex' | 'base_instance';
}

/** One binding of a descriptor set or a bind group. */
export interface Descriptor {
  /** Of the block or the sampler. */
  name: string;
  kind:
    | 'uniform_buffer'
    | 'combined_image_sampler'
    | 'uniform_texel_buffer'
    | 'sampled_image'
    | 'sampler';
  set: number;
  binding: number;
  count: number;
  stages: Stage[];
  /** Of a buffer, padded. */
  size?: number;
}

/** What a SPIR-V or WGSL shader leaves to the host. */
export interface Pipeline {
  entryPoint: string;
  frontFace: 'counter_clockwise' | 'clockwise';
  needsLastProvokingVertex: boolean;
  pushConstantSize: number;
  /** By Vulkan's names, or by WebGPU's. */
  deviceFeatures: string[];
  /** The rest are for WGSL. These are the limits above WebGPU's defaults, for `requiredLimits`. */
  deviceLimits?: Record<string, number>;
  /** The groups in use. Each goes to `createBindGroupLayout` as it is. */
  bindGroupLayouts?: { set: number; entries: BindGroupEntry[] }[];
  /** Each column of a matrix is one. */
  vertexAttributes?: { name: string; shaderLocation: number; format: string }[];
  colorTargets?: { location: number; sampleType: 'float' | 'sint' | 'uint' }[];
}

export interface BindGroupEntry {
  /** Of the block or the sampler. */
  name: string;
  binding: number;
  visibility: number;
  buffer?: { type: 'uniform'; hasDynamicOffset: boolean; minBindingSize: number };
  texture?: {
    sampleType: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint';
    viewDimension: '2d' | '3d' | 'cube' | '2d-array';
  };
  sampler?: { type: 'filtering' | 'non-filtering' | 'comparison' };
}

/** What a renderer needs to bind a program, or a lone stage. Only what is active is listed. */
export interface Reflection {
  attributes: Attribute[];
  uniforms: Uniform[];
  blocks: UniformBlock[];
  varyings: Varying[];
  outputs: FragmentOutput[];
  drawParameters: DrawParameter[];
  renamed: { name: string; outputName: string }[];
  viewCount?: number;
  /** For SPIR-V and WGSL: all that is bound, by set, then by binding. */
  descriptors?: Descriptor[];
  pipeline?: Pipeline;
}
