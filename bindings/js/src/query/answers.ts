// What the verbs return. A part is the caller's own index of a model's triangle or part, and null
// for any other shape.
import { whole } from "../errors.js";
import { getPoint, getVec3, setPoint, setVec3 } from "../structs.js";
import type { Vec3 } from "../types.js";
import { heap, wasm } from "./module.js";

export interface Hit {
  t: number;
  point: Vec3;
  /** Of unit length, from the target toward the ray or mover. */
  normal: Vec3;
  part: number | null;
  moverPart: number | null;
  /** If so, t is 0, there are no parts, and the normal opposes the motion. */
  startedInside: boolean;
  /** A ray met the triangle (a, b, c) at (1 - u - v) a + u b + v c. */
  u: number;
  v: number;
}

/** A stretch of a ray inside a shape. Through a sheet, its ends coincide. */
export interface Passage {
  in: Hit;
  out: Hit;
}

export interface Closest {
  /** 0 exactly when the shapes overlap. */
  distance: number;
  onA: Vec3;
  onB: Vec3;
  partA: number | null;
  partB: number | null;
}

export interface Contact {
  depth: number;
  /** Halfway between the two surfaces. */
  point: Vec3;
  /** Moving a by depth * normal pushes it out of b. */
  normal: Vec3;
  partA: number | null;
  partB: number | null;
}

export interface PartPair {
  a: number | null;
  b: number | null;
}

/** What stands for null in a typed array of parts. */
export const noPart = 0xffffffff;

/** @internal */
export const sizes = { hit: 64, passage: 128, closest: 64, contact: 56, partPair: 8, body: 8 };

const getFloat = (at: number): number => wasm.HEAPF32[at >> 2];

function getPart(at: number): number | null {
  const part = wasm.HEAPU32[at >> 2];
  return part === noPart ? null : part;
}

/** @internal */
export function getHit(at: number): Hit {
  return {
    t: getFloat(at),
    point: getPoint(wasm, at + 8),
    normal: getVec3(wasm, at + 32),
    part: getPart(at + 44),
    moverPart: getPart(at + 48),
    startedInside: wasm.HEAPU8[at + 52] !== 0,
    u: getFloat(at + 56),
    v: getFloat(at + 60),
  };
}

/** @internal With room for a body after it. */
export function putHit(hit: Hit): number {
  const at = heap.take(sizes.hit + sizes.body);
  setPoint(wasm, at + 8, hit.point);
  setVec3(wasm, at + 32, hit.normal);
  const parts = [hit.part, hit.moverPart].map((part) => whole(part ?? noPart, "a hit's part"));
  wasm.HEAPU32.set([...parts, hit.startedInside ? 1 : 0], (at + 44) >> 2);
  wasm.HEAPF32[at >> 2] = hit.t;
  wasm.HEAPF32.set([hit.u, hit.v], (at + 56) >> 2);
  return at;
}

/** @internal */
export function getPassage(at: number): Passage {
  return { in: getHit(at), out: getHit(at + sizes.hit) };
}

/** @internal */
export function getClosest(at: number): Closest {
  return {
    distance: getFloat(at),
    onA: getPoint(wasm, at + 8),
    onB: getPoint(wasm, at + 32),
    partA: getPart(at + 56),
    partB: getPart(at + 60),
  };
}

/** @internal */
export function getContact(at: number): Contact {
  return {
    depth: getFloat(at),
    point: getPoint(wasm, at + 8),
    normal: getVec3(wasm, at + 32),
    partA: getPart(at + 44),
    partB: getPart(at + 48),
  };
}

/** @internal */
export function getPartPair(at: number): PartPair {
  return { a: getPart(at), b: getPart(at + 4) };
}
