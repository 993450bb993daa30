// Loads the query module, which is bare WebAssembly: it asks for nothing but these few functions.
import { Heap, type Wasm } from "../heap.js";
import packed from "./query-module.js";

function views(): Pick<Wasm, "HEAPU8" | "HEAPU32" | "HEAPF32" | "HEAPF64"> {
  const { buffer } = instance.exports.memory as WebAssembly.Memory;
  return {
    HEAPU8: new Uint8Array(buffer),
    HEAPU32: new Uint32Array(buffer),
    HEAPF32: new Float32Array(buffer),
    HEAPF64: new Float64Array(buffer),
  };
}

const zipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
const code = new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")));
const { instance } = await WebAssembly.instantiate(await code.arrayBuffer(), {
  env: {
    accept: (...values: number[]) => wasm.callback?.(...values),
    emscripten_notify_memory_growth: () => Object.assign(wasm, views()),
  },
});

const functions = Object.entries(instance.exports).map(([name, value]) => [`_${name}`, value]);
export const wasm: Wasm = { ...views(), callback: undefined, ...Object.fromEntries(functions) };
wasm.__initialize();
export const heap = new Heap(wasm);
