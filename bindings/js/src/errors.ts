export type ErrorCode = "invalid_input" | "unsupported" | "too_large" | "file_access" | "canceled";

/** Input of the right types that Nestbox cannot use. Wrong types throw a TypeError instead. */
export class NestboxError extends Error {
  override readonly name = "NestboxError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** @internal */
export function expected(what: string, value: unknown): never {
  let given: string = value === null ? "null" : typeof value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) given = "an array";
  else if (given === "object") given = `{${Object.keys(value as object).join(", ")}}`;
  throw new TypeError(`expected ${what}, but got ${given}`);
}

/** @internal */
export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : expected(`a number for ${name}`, value);
}

/** @internal WebAssembly would wrap any other number into this range without a word. */
export function whole(value: unknown, name: string, least = 0): number {
  const given = number(value, name);
  if (given >>> 0 === given && given >= least) return given;
  throw new RangeError(`${name} must be a whole number from ${least} to 2^32 - 1, not ${given}`);
}

/** @internal How many rows of `width` numbers there are, which must be `count` if that is given. */
export function rows(
  numbers: ArrayLike<number>,
  width: number,
  name: string,
  count?: number,
): number {
  const isFlat =
    ArrayBuffer.isView(numbers) ||
    (Array.isArray(numbers) && numbers.every((item) => typeof item === "number"));
  if (!isFlat) expected(`a flat array of numbers for ${name}`, numbers);
  const found = numbers.length / width;
  if (count === undefined ? Number.isInteger(found) : found === count) return found;
  const wanted = count === undefined ? `a multiple of ${width}` : count * width;
  throw new RangeError(`${name} must have ${wanted} numbers, not ${numbers.length}`);
}
