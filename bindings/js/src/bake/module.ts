import { Heap } from "../heap.js";
import load from "./bake-module.js";

export const wasm = await load();
export const heap = new Heap(wasm);
