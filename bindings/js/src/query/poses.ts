import { number, rows } from "../errors.js";
import type { Motion, Numbers, Transform } from "../types.js";
import {
  getMotion,
  getTransform,
  motionSize,
  putMotion,
  putTransform,
  transformSize,
} from "./arguments.js";
import { heap, wasm } from "./module.js";

/** From 16 numbers, column by column, as in the `elements` of three.js. Throws for shear. */
export function transformFromMatrix(matrix: Numbers): Transform {
  heap.begin();
  rows(matrix, 16, "the matrix", 1);
  const transform = heap.take(transformSize);
  heap.checked((error) =>
    wasm._nestbox_transform_from_matrix(heap.copy("HEAPF64", matrix), transform, error),
  );
  return getTransform(transform);
}

/** The motion that leads from one pose to the other, turning the short way. Scale is ignored. */
export function motionBetween(from: Partial<Transform>, to: Partial<Transform>): Motion {
  heap.begin();
  const motion = heap.take(motionSize);
  wasm._nestbox_motion_between(motion, putTransform(from), putTransform(to));
  return getMotion(motion);
}

/** The pose at time `t` of a motion that starts at `start`. */
export function advance(start: Partial<Transform>, motion: Partial<Motion>, t: number): Transform {
  heap.begin();
  const transform = heap.take(transformSize);
  wasm._nestbox_advance(transform, putTransform(start), putMotion(motion), number(t, "t"));
  return getTransform(transform);
}
