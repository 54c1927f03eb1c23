// The types of imported shaders: /// <reference types="esslc/client" />

declare module 'esslc:text' {
  const shader: string;
  export default shader;
  /** Only with the option or the query `reflect`. */
  export const reflection: import('esslc').Reflection;
}

declare module 'esslc:spirv' {
  const shader: Uint32Array;
  export default shader;
  export { reflection } from 'esslc:text';
}

declare module 'esslc:program' {
  const program: { vertex: string; fragment: string; reflection: import('esslc').Reflection };
  export default program;
}

declare module '*.glsl' { export { default, reflection } from 'esslc:text'; }
declare module '*.essl' { export { default, reflection } from 'esslc:text'; }
declare module '*.wgsl' { export { default, reflection } from 'esslc:text'; }
declare module '*.vert' { export { default, reflection } from 'esslc:text'; }
declare module '*.frag' { export { default, reflection } from 'esslc:text'; }
declare module '*.vs' { export { default, reflection } from 'esslc:text'; }
declare module '*.fs' { export { default, reflection } from 'esslc:text'; }
declare module '*.vsh' { export { default, reflection } from 'esslc:text'; }
declare module '*.fsh' { export { default, reflection } from 'esslc:text'; }

// A pattern has one `*`, so a query must end in one of these. The first that matches holds.
declare module '*target=spirv' { export { default, reflection } from 'esslc:spirv'; }
declare module '*target=spirv&reflect' { export { default, reflection } from 'esslc:spirv'; }
declare module '*?reflect' { export { default, reflection } from 'esslc:text'; }
declare module '*&reflect' { export { default, reflection } from 'esslc:text'; }
declare module '*target=essl' { export { default, reflection } from 'esslc:text'; }
declare module '*target=essl100' { export { default, reflection } from 'esslc:text'; }
declare module '*target=essl300' { export { default, reflection } from 'esslc:text'; }
declare module '*target=glsl120' { export { default, reflection } from 'esslc:text'; }
declare module '*target=glsl150' { export { default, reflection } from 'esslc:text'; }
declare module '*target=glsl330' { export { default, reflection } from 'esslc:text'; }
declare module '*target=glsl410' { export { default, reflection } from 'esslc:text'; }
declare module '*target=glsl460' { export { default, reflection } from 'esslc:text'; }
declare module '*target=wgsl' { export { default, reflection } from 'esslc:text'; }
declare module '*?program' { export { default } from 'esslc:program'; }
declare module '*&program' { export { default } from 'esslc:program'; }
