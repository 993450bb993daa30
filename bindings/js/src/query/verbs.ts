// The verbs. Each takes every shape, touching is a hit, and an invalid shape or ray hits nothing.
import { number } from "../errors.js";
import { getVec3 } from "../structs.js";
import type { Motion, Ray, Vec3 } from "../types.js";
import {
  getClosest,
  getContact,
  getHit,
  getPartPair,
  getPassage,
  putHit,
  sizes,
} from "./answers.js";
import type { Closest, Contact, Hit, PartPair, Passage } from "./answers.js";
import { getRay, putMotion, putPoint, putRay, putVec3, raySize } from "./arguments.js";
import { heap, wasm } from "./module.js";
import { putShape, type Shape } from "./shapes.js";

export function contains(shape: Shape, point: Vec3): boolean {
  heap.begin();
  return wasm._nestbox_contains(putShape(shape), putPoint(point)) !== 0;
}

/** The first hit. */
export function raycast(ray: Ray, shape: Shape): Hit | null {
  heap.begin();
  const hit = heap.take(sizes.hit);
  return wasm._nestbox_raycast(putRay(ray), putShape(shape), hit) ? getHit(hit) : null;
}

/** Whether there is any hit, which is quicker to tell. */
export function raycastAny(ray: Ray, shape: Shape): boolean {
  heap.begin();
  return wasm._nestbox_raycast_any(putRay(ray), putShape(shape)) !== 0;
}

/** Every triangle that the ray touches, and every place where it enters any other shape, in order. */
export function raycastAll(ray: Ray, shape: Shape): Hit[] {
  heap.begin();
  return heap.list(
    sizes.hit,
    (hits, capacity) => wasm._nestbox_raycast_all(putRay(ray), putShape(shape), hits, capacity),
    getHit,
  );
}

/** Each stretch of the ray that is inside the shape, nearest first. */
export function raycastThrough(ray: Ray, shape: Shape): Passage[] {
  heap.begin();
  return heap.list(
    sizes.passage,
    (passages, capacity) =>
      wasm._nestbox_raycast_through(putRay(ray), putShape(shape), passages, capacity),
    getPassage,
  );
}

/** A ray from where `incoming` first hit the shape, on the side that it came from: for a ricochet. */
export function rayFrom(
  incoming: Ray,
  hit: Hit,
  shape: Shape,
  direction: Vec3,
  maxT = Infinity,
): Required<Ray> {
  heap.begin();
  const ray = heap.take(raySize);
  wasm._nestbox_ray_from(
    ray,
    putRay(incoming),
    putHit(hit),
    putShape(shape),
    putVec3(direction),
    number(maxT, "maxT"),
  );
  return getRay(ray);
}

export function overlaps(a: Shape, b: Shape): boolean {
  heap.begin();
  return wasm._nestbox_overlaps(putShape(a), putShape(b)) !== 0;
}

/** The pairs of parts that overlap, in order. */
export function overlappingParts(a: Shape, b: Shape): PartPair[] {
  heap.begin();
  return heap.list(
    sizes.partPair,
    (pairs, capacity) => wasm._nestbox_overlapping_parts(putShape(a), putShape(b), pairs, capacity),
    getPartPair,
  );
}

/** The nearest points, unless they are more than `maxDistance` apart. */
export function closest(a: Shape, b: Shape, maxDistance = Infinity): Closest | null {
  heap.begin();
  const gap = heap.take(sizes.closest);
  const limit = number(maxDistance, "maxDistance");
  return wasm._nestbox_closest(putShape(a), putShape(b), limit, gap) ? getClosest(gap) : null;
}

/** How to part shapes that overlap. */
export function contact(a: Shape, b: Shape): Contact | null {
  heap.begin();
  const deepest = heap.take(sizes.contact);
  return wasm._nestbox_contact(putShape(a), putShape(b), deepest) ? getContact(deepest) : null;
}

/** Up to 4 points for each surface in touch, deepest first. Within `margin` but apart, depth is negative. */
export function contacts(a: Shape, b: Shape, margin = 0): Contact[] {
  heap.begin();
  return heap.list(
    sizes.contact,
    (points, capacity) =>
      wasm._nestbox_contacts(putShape(a), putShape(b), number(margin, "margin"), points, capacity),
    getContact,
  );
}

/** One short translation after which a no more than touches b. Null if they do not overlap. */
export function pushOut(a: Shape, b: Shape): Vec3 | null {
  heap.begin();
  const push = heap.take(12);
  return wasm._nestbox_push_out(putShape(a), putShape(b), push) ? getVec3(wasm, push) : null;
}

/** The first touch that the mover is moving into, for t from 0 to 1. */
export function sweep(
  mover: Shape,
  motion: Partial<Motion>,
  target: Shape,
  targetMotion: Partial<Motion> = {},
): Hit | null {
  heap.begin();
  const hit = heap.take(sizes.hit);
  const found = wasm._nestbox_sweep(
    putShape(mover),
    putMotion(motion),
    putShape(target),
    putMotion(targetMotion),
    hit,
  );
  return found ? getHit(hit) : null;
}
