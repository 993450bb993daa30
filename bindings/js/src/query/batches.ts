// Many questions in one call, in typed arrays with x, y and z side by side.
import { number, rows } from "../errors.js";
import type { Numbers } from "../types.js";
import { sizes } from "./answers.js";
import { raySize } from "./arguments.js";
import { heap, wasm } from "./module.js";
import { putShape, type Shape } from "./shapes.js";

/** The members of a Hit, in one array each. */
export interface Hits {
  /** How many hit. */
  count: number;
  /** Infinity for a miss, whose other members mean nothing. */
  t: Float32Array;
  points: Float64Array;
  normals: Float32Array;
  parts: Uint32Array;
  moverParts: Uint32Array;
  startedInside: Uint8Array;
  u: Float32Array;
  v: Float32Array;
}

/** @internal Spreads rows of `width` numbers into one member of structs that are `stride` bytes apart. */
export function scatter(
  view: Float32Array | Float64Array,
  at: number,
  stride: number,
  numbers: Numbers,
  width: number,
): void {
  const step = stride / view.BYTES_PER_ELEMENT;
  for (let from = 0, to = at / view.BYTES_PER_ELEMENT; from < numbers.length; to += step) {
    for (let i = 0; i < width; ++i) view[to + i] = numbers[from++];
  }
}

/** @internal One number for each of `count`, from one for all if need be. */
export function oneEach(value: number | Numbers, count: number, name: string): Numbers {
  if (typeof value !== "object") return new Float32Array(count).fill(number(value, name));
  rows(value, 1, name, count);
  return value;
}

/** @internal */
export function putRays(
  origins: Numbers,
  directions: Numbers,
  maxT: number | Numbers,
): [at: number, count: number] {
  const count = rows(directions, 3, "directions", rows(origins, 3, "origins"));
  const at = heap.take(count * raySize);
  scatter(wasm.HEAPF64, at, raySize, origins, 3);
  scatter(wasm.HEAPF32, at + 24, raySize, directions, 3);
  scatter(wasm.HEAPF32, at + 36, raySize, oneEach(maxT, count, "maxT"), 1);
  return [at, count];
}

/** @internal */
export function getHits(first: number, length: number, stride: number, count: number): Hits {
  const { HEAPU8, HEAPU32, HEAPF32, HEAPF64 } = wasm;
  const hits: Hits = {
    count,
    t: new Float32Array(length),
    points: new Float64Array(3 * length),
    normals: new Float32Array(3 * length),
    parts: new Uint32Array(length),
    moverParts: new Uint32Array(length),
    startedInside: new Uint8Array(length),
    u: new Float32Array(length),
    v: new Float32Array(length),
  };
  for (let i = 0, at = first; i < length; ++i, at += stride) {
    hits.t[i] = HEAPF32[at >> 2];
    for (let axis = 0; axis < 3; ++axis) {
      hits.points[3 * i + axis] = HEAPF64[((at + 8) >> 3) + axis];
      hits.normals[3 * i + axis] = HEAPF32[((at + 32) >> 2) + axis];
    }
    hits.parts[i] = HEAPU32[(at + 44) >> 2];
    hits.moverParts[i] = HEAPU32[(at + 48) >> 2];
    hits.startedInside[i] = HEAPU8[at + 52];
    hits.u[i] = HEAPF32[(at + 56) >> 2];
    hits.v[i] = HEAPF32[(at + 60) >> 2];
  }
  return hits;
}

/** 1 for each point that is in the shape, and 0 for the others. */
export function containsBatch(shape: Shape, points: Numbers): Uint8Array {
  heap.begin();
  const count = rows(points, 3, "points");
  const inside = heap.take(count);
  if (points instanceof Float32Array) {
    wasm._nestbox_contains_floats(putShape(shape), heap.copy("HEAPF32", points), count, 0, inside);
  } else {
    wasm._nestbox_contains_doubles(putShape(shape), heap.copy("HEAPF64", points), count, 0, inside);
  }
  return wasm.HEAPU8.slice(inside, inside + count);
}

/** The first hit of each ray. */
export function raycastBatch(
  origins: Numbers,
  directions: Numbers,
  shape: Shape,
  maxT: number | Numbers = Infinity,
): Hits {
  heap.begin();
  const [rays, length] = putRays(origins, directions, maxT);
  const hits = heap.take(length * sizes.hit);
  return getHits(
    hits,
    length,
    sizes.hit,
    wasm._nestbox_raycast_batch(rays, length, putShape(shape), hits),
  );
}
