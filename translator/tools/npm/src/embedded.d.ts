// pack.js makes this module: the library's WebAssembly as text. So it needs no fetch, no await and
// no bundler's help.

/** In bytes. */
export const SIZE: number;
/** The code of each byte value: one or two ASCII characters. No code starts another. */
export const ALPHABET: string[];
export const TEXT: string;
