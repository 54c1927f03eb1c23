// pack.js writes embedded.js: the library's WebAssembly as text. So it needs no fetch, no await and
// no bundler's help. Each character of TEXT is a byte, whose value is its index in ALPHABET.

export const ALPHABET: string;
export const TEXT: string;
