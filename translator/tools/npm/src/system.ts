// What the command's module asks of Node. wasm/node.cpp is the other side.

import fs from 'node:fs';
import { isatty } from 'node:tty';

import type { Channel } from './channel.js';

const IS_WINDOWS = process.platform === 'win32';

// The numbers that WASI gives them. Any other error counts as EIO.
const ERRNO: Partial<Record<string, number>> = {
  EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENOENT: 44, ENOSPC: 51, ENOTDIR: 54,
  ENXIO: 60, EPERM: 63, EPIPE: 64, EROFS: 69, EXDEV: 75,
};
const [EINVAL, EIO, ENOENT, ENOSYS] = [28, 29, 44, 52];

// In the orders of `Opening` in platform.h, and of `FileKind` in file_system.h.
const { O_CREAT, O_EXCL, O_RDONLY, O_TRUNC, O_WRONLY } = fs.constants;
const OPENINGS = [O_RDONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_TRUNC];
const [REGULAR, FOLDER, OTHER] = [0, 1, 2];

const STATUS_OF_CLOSED_PIPE = 141; // as a shell reports SIGPIPE
const TERMINATION_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;
const LOCK_NAME = '.esslc-lock';
const MS_UNTIL_LOCK_IS_STALE = 10_000;
const MS_THAT_WINDOWS_MAY_HOLD_A_FILE = 1000;

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

/** Makes a call give the negative of an errno for an error, and 0 for nothing. */
export function withErrno<Args extends number[]>(call: (...args: Args) => unknown) {
  return (...args: Args): number => {
    try {
      return Number(call(...args) ?? 0);
    } catch (error) {
      if (!codeOf(error)) throw error;
      return -(ERRNO[codeOf(error)] ?? EIO);
    }
  };
}

/** Repeats an attempt for as long as `shouldWait` says that its error will pass. */
function patiently<T>(attempt: () => T, shouldWait: (code: string) => boolean): T {
  for (let ms = 0.1; ; ms = Math.min(2 * ms, 20)) {
    try {
      return attempt();
    } catch (error) {
      if (!shouldWait(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
}

// Another process may have made a shared pipe non-blocking.
const wouldBlock = (code: string) => code === 'EAGAIN';

function read(file: number, room: Uint8Array): number {
  try {
    return patiently(() => fs.readSync(file, room), wouldBlock);
  } catch (error) {
    if (codeOf(error) === 'EOF') return 0; // the end of a pipe, on Windows
    throw error;
  }
}

function write(file: number, bytes: Uint8Array): number {
  return patiently(() => fs.writeSync(file, bytes), wouldBlock);
}

function print(file: number, bytes: Uint8Array): void {
  if (IS_WINDOWS && isatty(file)) {
    // Only Node's stream gives the console Unicode and colours. It writes at once.
    (file === 1 ? process.stdout : process.stderr).write(bytes);
    return;
  }
  try {
    for (let done = 0; done < bytes.length;) done += write(file, bytes.subarray(done));
  } catch (error) {
    if (['EPIPE', 'EOF'].includes(codeOf(error))) process.exit(STATUS_OF_CLOSED_PIPE);
    throw error;
  }
}

function kindOf(entry: Pick<fs.Stats, 'isFile' | 'isDirectory'>): number {
  if (entry.isFile()) return REGULAR;
  return entry.isDirectory() ? FOLDER : OTHER;
}

// A link to a folder is OTHER, and a broken link REGULAR, so that it is reported.
function kindOfLink(path: string): number {
  try {
    return fs.statSync(path).isFile() ? REGULAR : OTHER;
  } catch {
    return REGULAR;
  }
}

function list(folder: string): string {
  let text = '';
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const kind = entry.isSymbolicLink() ? kindOfLink(`${folder}/${entry.name}`) : kindOf(entry);
    text += `${kind}${entry.name}/`;
  }
  return text;
}

// On Windows, a virus scanner or another run may hold a file for a moment.
function replace(from: string, to: string): void {
  const deadline = Date.now() + MS_THAT_WINDOWS_MAY_HOLD_A_FILE;
  patiently(
    () => fs.renameSync(from, to),
    (code) => IS_WINDOWS && ['EACCES', 'EBUSY', 'EPERM'].includes(code) && Date.now() < deadline,
  );
}

function inheritPermissions(file: number, path: string): void {
  fs.accessSync(path, fs.constants.W_OK);
  if (!IS_WINDOWS) withErrno(() => fs.fchmodSync(file, fs.statSync(path).mode & 0o777))();
}

// Node has no flock, so the lock is a file. One that a killed run has left behind is taken over.
function lock(path: string): number {
  return patiently(
    () => {
      const age = Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? NaN);
      if (Math.abs(age) > MS_UNTIL_LOCK_IS_STALE) fs.rmSync(path, { force: true });
      return fs.openSync(path, 'wx');
    },
    (code) => code === 'EEXIST',
  );
}

let isTerminationDelayed = false;

// A listener cannot run before the module returns, so no temporary file is left.
function delayTermination(): void {
  if (isTerminationDelayed) return;
  isTerminationDelayed = true;
  for (const signal of TERMINATION_SIGNALS) {
    process.once(signal, () => process.kill(process.pid, signal));
  }
  setImmediate(() => setImmediate(() => undefined)); // a whole turn of the loop, for the listeners
}

function platformImports(channel: Channel) {
  const pathAt = (address: number) => channel.text(address) || '.';
  const locks = new Map<number, string>();

  function putStatus(address: number, stats?: fs.BigIntStats): number {
    if (!stats) return -ENOENT;
    const fields = [stats.dev, stats.ino, BigInt(kindOf(stats)), stats.size];
    fields.push(stats.mtimeNs / 1000n, stats.nlink);
    new BigUint64Array(channel.memory.buffer, address, fields.length).set(fields);
    return 0;
  }

  return {
    processId: () => process.pid,
    isWindows: () => IS_WINDOWS,
    isTerminal: isatty,
    delayTermination,
    open: withErrno((path, opening) => fs.openSync(pathAt(path), OPENINGS[opening] ?? O_RDONLY)),
    read: withErrno((file, room, size) => read(file, channel.bytes(room, size))),
    write: withErrno((file, bytes, size) => write(file, channel.bytes(bytes, size))),
    fileStatus: withErrno((file, status) =>
      putStatus(status, fs.fstatSync(file, { bigint: true })),
    ),
    close: withErrno((file) => {
      fs.closeSync(file);
      const path = locks.get(file);
      if (path && locks.delete(file)) fs.unlinkSync(path);
    }),
    inheritPermissions: withErrno((file, path) => inheritPermissions(file, pathAt(path))),
    currentFolder: withErrno(() => channel.reply(process.cwd())),
    status: withErrno((path, status) =>
      putStatus(status, fs.statSync(pathAt(path), { bigint: true, throwIfNoEntry: false })),
    ),
    linkTarget: withErrno((path) => {
      const isLink = fs.lstatSync(pathAt(path), { throwIfNoEntry: false })?.isSymbolicLink();
      return isLink ? channel.reply(fs.readlinkSync(pathAt(path))) : -EINVAL;
    }),
    list: withErrno((folder) => channel.reply(list(pathAt(folder)))),
    makeFolder: withErrno((path) => fs.mkdirSync(pathAt(path))),
    replace: withErrno((from, to) => replace(pathAt(from), pathAt(to))),
    touch: withErrno((path) => fs.utimesSync(pathAt(path), new Date(), new Date())),
    remove: withErrno((path) => fs.unlinkSync(pathAt(path))),
    lockFolder: withErrno((folder) => {
      delayTermination();
      const path = channel.text(folder) + LOCK_NAME;
      const file = lock(path);
      locks.set(file, path);
      return file;
    }),
  };
}

// What the C library needs for its standard streams, its clock and the environment.
function wasiImports(channel: Channel) {
  const words = (address: number, count: number) =>
    new Uint32Array(channel.memory.buffer, address, count);
  const environment = Object.entries(process.env).map(([name, value = '']) =>
    Buffer.from(`${name}=${value}\0`),
  );
  const writeParts = withErrno((file, parts, count, written) => {
    const pairs = words(parts, 2 * count);
    const buffers = Array.from({ length: count }, (_, i) =>
      channel.bytes(pairs[2 * i] as number, pairs[2 * i + 1] as number),
    );
    const bytes = Buffer.concat(buffers);
    print(file, bytes);
    words(written, 1)[0] = bytes.length;
  });
  return {
    fd_write: (...args: Parameters<typeof writeParts>) => -writeParts(...args),
    fd_read: () => ENOSYS,
    fd_seek: () => ENOSYS,
    fd_close: () => 0,
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      new BigUint64Array(channel.memory.buffer, time, 1)[0] = process.hrtime.bigint();
      return 0;
    },
    environ_sizes_get(count: number, size: number) {
      words(count, 1)[0] = environment.length;
      words(size, 1)[0] = environment.reduce((sum, entry) => sum + entry.length, 0);
      return 0;
    },
    environ_get(list: number, text: number) {
      for (const [i, entry] of environment.entries()) {
        words(list, i + 1)[i] = text;
        channel.memory.set(entry, text);
        text += entry.length;
      }
      return 0;
    },
  };
}

let compiled: WebAssembly.Module | undefined;

/** Opens `channel` to a new instance. `readSource` is the import of wasm/bundler.cpp. */
export function openCommand(
  channel: Channel,
  readSource: (path: number) => number = () => -ENOSYS,
) {
  compiled ??= new WebAssembly.Module(fs.readFileSync(new URL('command.wasm', import.meta.url)));
  channel.open(compiled, { ...platformImports(channel), readSource }, wasiImports(channel));
}
