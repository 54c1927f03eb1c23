// An instance of a WebAssembly module, and the strings that pass to and from it.
// wasm/channel.h is the other end.

import { readDouble, readFloat } from './decimal.js';

export type Message = string | Uint8Array;

type Export = (...numbers: number[]) => number;

// Up to this length a string is encoded in place, into room for its worst case.
const LONGEST_DIRECT_STRING = 1 << 20;
const MOST_BYTES_PER_UNIT = 3;

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

// JSON would drop a function, and the entries of a Map or a Set, in silence. As null, a function is
// a mistake that the module can name.
function keep(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  return typeof value === 'function' ? null : value;
}

export function toJson(value: unknown): string {
  return JSON.stringify(value, keep) ?? 'null';
}

/** A callback stays on this side. Anything else in its place goes over, to be refused. */
export function unlessFunction(value: unknown): unknown {
  return typeof value === 'function' ? undefined : value;
}

export class Channel {
  #exports: WebAssembly.Exports = {};
  #memory = new Uint8Array(0);
  #inputs: Message[] = [];
  #answers: Message[] = [];

  /** Makes the instance. Its imports, beyond the channel's own, may use the channel. */
  open(module: WebAssembly.Module, esslc: object, wasi: object = {}): void {
    const viewMemory = () => {
      this.#memory = new Uint8Array((this.#exports.memory as WebAssembly.Memory).buffer);
    };
    this.#exports = new WebAssembly.Instance(module, {
      env: { emscripten_notify_memory_growth: viewMemory },
      Math: Math as unknown as WebAssembly.ModuleImports,
      wasi_snapshot_preview1: { ...wasi },
      esslc: {
        ...esslc,
        readDecimal: (text: number, isFloat: 0 | 1) =>
          (isFloat ? readFloat : readDouble)(this.text(text)),
        roomNeeded: () => this.#roomNeeded(),
        receive: (address: number, size: number) => this.#receive(this.bytes(address, size)),
        send: (address: number, size: number) => this.#answers.push(this.text(address, size)),
        sendBytes: (address: number, size: number) =>
          this.#answers.push(this.bytes(address, size).slice()),
      },
    }).exports;
    viewMemory();
    this.call('_initialize', []);
  }

  /** Calls an export, which receives `inputs`. Gives its value, and what it sent. */
  call(name: string, inputs: Message[], ...numbers: number[]) {
    const answers: Message[] = [];
    this.#answers = answers;
    this.#inputs = inputs.reverse();
    return { value: (this.#exports[name] as Export)(...numbers), answers };
  }

  /** For an import: these are what the module receives next. */
  reply(...messages: Message[]): void {
    this.#inputs.push(...messages.reverse());
  }

  /** It lasts until the module next runs, which may move the memory. */
  get memory(): Uint8Array {
    return this.#memory;
  }

  bytes(address: number, size: number): Uint8Array {
    return this.#memory.subarray(address, address + size);
  }

  /** Without a size, the text ends at a zero byte. */
  text(address: number, size = this.#memory.indexOf(0, address) - address): string {
    return size === 0 ? '' : decoder.decode(this.bytes(address, size));
  }

  #roomNeeded(): number {
    const last = this.#inputs.length - 1;
    const input = this.#inputs[last] ?? '';
    if (typeof input !== 'string') return input.length;
    if (input.length <= LONGEST_DIRECT_STRING) return input.length * MOST_BYTES_PER_UNIT;
    return (this.#inputs[last] = encoder.encode(input)).length;
  }

  #receive(room: Uint8Array): number {
    const input = this.#inputs.pop() ?? '';
    if (typeof input === 'string') return input ? encoder.encodeInto(input, room).written : 0;
    room.set(input);
    return input.length;
  }
}
