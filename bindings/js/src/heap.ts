import { NestboxError, type ErrorCode } from "./errors.js";

type Callback = (...values: number[]) => boolean;

/**
 * A module from Emscripten. Its C functions take a struct by its address, and return one through an
 * address that comes first. The views are replaced whenever its memory grows, so none is kept.
 */
export interface Wasm {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
  callback?: Callback;
  [name: `_${string}`]: (...values: number[]) => number;
}

const scratchSize = 1 << 16;
const errorSize = 1024;
const errorCodes: ErrorCode[] = [
  "invalid_input",
  "unsupported",
  "too_large",
  "file_access",
  "canceled",
];

/** Lends a module's memory to one call at a time, for its arguments and answers. */
export class Heap {
  private base: number;
  private top: number;
  private readonly end: number;
  /** What did not fit in the scratch. The first `kept` belong to calls that are calling back. */
  private readonly spills: number[] = [];
  private kept = 0;
  private callbacks = 0;

  constructor(readonly wasm: Wasm) {
    this.base = this.top = wasm._malloc(scratchSize);
    this.end = this.base + scratchSize;
  }

  /** Starts a call, and takes back what the last one was lent. */
  begin(): void {
    this.top = this.base;
    while (this.spills.length > this.kept) this.wasm._free(this.spills.pop() ?? 0);
  }

  /** Starts a call that changes or frees something, which a query under way might be using. */
  beginChange(): void {
    if (this.callbacks > 0) throw new Error("nothing can be changed or disposed during a callback");
    this.begin();
  }

  take(size: number): number {
    const at = this.top;
    if (size <= this.end - at) {
      this.top += (size + 7) & ~7;
      return at;
    }
    const spill = size < 2 ** 31 ? this.wasm._malloc(size) : 0;
    if (spill === 0) throw new NestboxError("too_large", "out of memory");
    this.spills.push(spill);
    return spill;
  }

  /** Takes back the scratch that `work` was lent, so that a loop does not run out of it. */
  briefly(work: () => void): void {
    const { top } = this;
    work();
    this.top = top;
  }

  copy(view: "HEAPU8" | "HEAPU32" | "HEAPF32" | "HEAPF64", numbers: ArrayLike<number>): number {
    const size = this.wasm[view].BYTES_PER_ELEMENT;
    const at = this.take(numbers.length * size);
    this.wasm[view].set(numbers, at / size);
    return at;
  }

  /** All that a C function lists, which writes what fits and returns the full count. */
  list<T>(
    size: number,
    fill: (at: number, capacity: number) => number,
    read: (at: number) => T,
  ): T[] {
    let capacity = 128;
    let at = this.take(size * capacity);
    let count = fill(at, capacity);
    if (count > capacity) {
      capacity = count;
      at = this.take(size * capacity);
      count = Math.min(fill(at, capacity), capacity);
    }
    const items: T[] = [];
    for (let i = 0; i < count; ++i) items.push(read(at + i * size));
    return items;
  }

  /** Calls a C function that fills in a nestbox_error, and throws that. */
  checked(call: (error: number) => number): number {
    const at = this.take(errorSize);
    const result = call(at);
    const code = this.wasm.HEAPU32[at >> 2];
    if (code === 0) return result;
    const text = this.wasm.HEAPU8.subarray(at + 4, at + errorSize);
    const message = new TextDecoder().decode(text.slice(0, text.indexOf(0)));
    throw new NestboxError(errorCodes[code - 1] ?? "too_large", message);
  }

  /**
   * Does `work`, during which the module may call back. What the callback throws must not pass
   * through C++, so it is thrown afterwards.
   */
  withCallback<T>(callback: Callback, work: () => T): T {
    const outer = this.wasm.callback;
    const thrown: unknown[] = [];
    this.wasm.callback = (...values) => {
      const { base, top, kept } = this;
      this.base = top;
      this.kept = this.spills.length;
      ++this.callbacks;
      try {
        return thrown.length === 0 && callback(...values);
      } catch (error) {
        thrown.push(error);
        return false;
      } finally {
        --this.callbacks;
        this.base = base;
        this.top = top;
        this.kept = kept;
      }
    };
    try {
      const result = work();
      if (thrown.length === 0) return result;
    } catch (error) {
      thrown.push(error);
    } finally {
      this.wasm.callback = outer;
    }
    throw thrown[0];
  }
}
