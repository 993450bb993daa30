// Each put copies one argument into the module's memory, and returns its address.
import { expected, number } from "../errors.js";
import {
  boxSize,
  getPoint,
  getQuat,
  getVec3,
  noRotation,
  setBox,
  setPoint,
  setQuat,
  setVec3,
} from "../structs.js";
import type { Box, Motion, Ray, Transform, Vec3 } from "../types.js";
import { heap, wasm } from "./module.js";

export const transformSize = 56;
export const motionSize = 24;
export const raySize = 40;
const zero: Vec3 = { x: 0, y: 0, z: 0 };
const one: Vec3 = { x: 1, y: 1, z: 1 };

export function putPoint(point: Vec3): number {
  const at = heap.take(24);
  setPoint(wasm, at, point);
  return at;
}

export function putVec3(vector: Vec3): number {
  const at = heap.take(12);
  setVec3(wasm, at, vector);
  return at;
}

export function putBox(box: Box): number {
  const at = heap.take(boxSize);
  setBox(wasm, at, box);
  return at;
}

export function putRay(ray: Ray): number {
  const at = heap.take(raySize);
  setPoint(wasm, at, ray.origin);
  setVec3(wasm, at + 24, ray.direction);
  wasm.HEAPF32[(at + 36) >> 2] = number(ray.maxT ?? Infinity, "maxT");
  return at;
}

export function getRay(at: number): Required<Ray> {
  return {
    origin: getPoint(wasm, at),
    direction: getVec3(wasm, at + 24),
    maxT: wasm.HEAPF32[(at + 36) >> 2],
  };
}

/** Every member has a default, so a vector or a matrix in its place would pass for no change. */
function checkOptional(value: object, what: string): void {
  if (typeof value !== "object" || "x" in value || "length" in value || "elements" in value)
    expected(what, value);
}

export function putTransform(transform: Partial<Transform>): number {
  checkOptional(transform, "a transform {position, rotation, scale}");
  // The names that glTF and three.js have for them would be passed over.
  if ("translation" in transform || "quaternion" in transform)
    expected("a transform {position, rotation, scale}", transform);
  const at = heap.take(transformSize);
  setPoint(wasm, at, transform.position ?? zero);
  setQuat(wasm, at + 24, transform.rotation ?? noRotation);
  setVec3(wasm, at + 40, transform.scale ?? one);
  return at;
}

export function getTransform(at: number): Transform {
  return {
    position: getPoint(wasm, at),
    rotation: getQuat(wasm, at + 24),
    scale: getVec3(wasm, at + 40),
  };
}

export function putMotion(motion: Partial<Motion>): number {
  checkOptional(motion, "a motion {translation, rotation}");
  if ("position" in motion) expected("a motion {translation, rotation}", motion);
  const rotation = motion.rotation ?? zero;
  if (typeof rotation !== "object" || "w" in rotation || "isEuler" in rotation)
    expected("an axis times radians for a motion's rotation", rotation);
  const at = heap.take(motionSize);
  setVec3(wasm, at, motion.translation ?? zero);
  setVec3(wasm, at + 12, rotation);
  return at;
}

export function getMotion(at: number): Motion {
  return { translation: getVec3(wasm, at), rotation: getVec3(wasm, at + 12) };
}
