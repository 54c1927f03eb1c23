// Reads numbers for wasm/runtime.cpp.

const DECIMAL = /^-?\d*(\.\d*)?(e[+-]?\d+)?$/i;

// Any point halfway between two floats is a multiple of 2 ** -150.
const FINEST_BITS = 150n;

/** NaN unless the whole text is a decimal number. */
export function readDouble(text: string): number {
  return DECIMAL.test(text) ? Number(text) : NaN;
}

/** `Math.fround(Number(text))` would round twice, which goes wrong close to halfway. */
export function readFloat(text: string): number {
  const double = readDouble(text);
  const size = Math.abs(double);
  const [below, above] = [Math.fround(size * (1 - 2 ** -51)), Math.fround(size * (1 + 2 ** -51))];
  if (!(below < above)) return Math.fround(double);

  // The two numbers are so close that their digits alone tell which is the larger.
  const halfway = (below + Math.min(above, 2 ** 128)) / 2;
  const exact = String(BigInt(halfway * 2 ** Number(FINEST_BITS)) * 5n ** FINEST_BITS);
  const digits = text.replace(/e.*|[-.]/gi, '').replace(/^0+/, '');
  const [ours, theirs] = [digits.padEnd(exact.length, '0'), exact.padEnd(digits.length, '0')];
  return Math.sign(double) * (ours < theirs ? below : ours > theirs ? above : Math.fround(halfway));
}
