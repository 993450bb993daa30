/// <reference lib="esnext.disposable" preserve="true" />
import { heap } from "./module.js";

const forgotten = new FinalizationRegistry<() => void>((free) => free());

/**
 * Owns memory in WebAssembly. `dispose()` or `using` frees it at once, and otherwise the garbage
 * collector does in its own time.
 */
export abstract class Handle {
  #address: number;
  readonly #free: () => void;

  /** @internal */
  constructor(address: number, destroy: (address: number) => unknown) {
    this.#address = address;
    // A closure made here would hold on to `this`.
    this.#free = destroy.bind(null, address);
    forgotten.register(this, this.#free, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new Error("this model or world was disposed");
    return this.#address;
  }

  /** Any later use throws. A second call does nothing. */
  dispose(): void {
    if (this.#address === 0) return;
    heap.beginChange();
    forgotten.unregister(this);
    this.#address = 0;
    this.#free();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
