import type { Wasm } from "../heap.js";

export default function load(): Promise<Wasm>;
