import type { Wasm } from "../heap.js";

/** Emscripten's files in memory. */
export interface FileSystem {
  mkdir(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  unlink(path: string): void;
}

export default function load(): Promise<Wasm & { FS: FileSystem }>;
