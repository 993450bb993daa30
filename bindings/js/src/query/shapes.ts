import { expected, number } from "../errors.js";
import { boxSize, getBox } from "../structs.js";
import type { Box, Capsule, Sphere, Transform, Vec3 } from "../types.js";
import { getTransform, putBox, putPoint, putTransform } from "./arguments.js";
import type { Handle } from "./handle.js";
import { heap, wasm } from "./module.js";

/** A model at a pose, from its `at`. It needs no disposing, and works until the model is disposed. */
export class Instance {
  readonly #model: Handle;
  readonly #pose: (shape: number, model: number, transform: number) => number;
  readonly #transform: Transform;

  /** @internal */
  constructor(model: Handle, pose: (...values: number[]) => number, transform: Partial<Transform>) {
    heap.begin();
    this.#model = model;
    this.#pose = pose;
    this.#transform = getTransform(putTransform(transform));
  }

  /** An oriented box around it, in the world. */
  bound(): Required<Box> {
    heap.begin();
    const box = heap.take(boxSize);
    wasm._nestbox_instance_bound(box, putShape(this));
    return getBox(wasm, box);
  }

  /** @internal */
  write(at: number): void {
    this.#pose(at, this.#model.address, putTransform(this.#transform));
  }
}

/** A body of a world, as it is posed whenever a query asks. */
export class BodyShape {
  readonly #write: (at: number) => void;

  /** @internal */
  constructor(write: (at: number) => void) {
    this.#write = write;
  }

  /** @internal */
  write(at: number): void {
    this.#write(at);
  }
}

/** What every verb takes. A Vec3 is a point. */
export type Shape = Vec3 | Sphere | Capsule | Box | Instance | BodyShape;

/** @internal */
export const shapeSize = 192;

/** @internal Tells the three apart by their members, and puts those as C takes them. */
export function withPrimitive<T>(
  shape: Sphere | Capsule | Box,
  sphere: (center: number, radius: number) => T,
  capsule: (a: number, b: number, radius: number) => T,
  box: (box: number) => T,
): T {
  if (shape instanceof Instance)
    throw new TypeError("a body takes the model itself and a transform, not model.at()");
  if (typeof shape === "object") {
    if ("kind" in shape && shape.kind === "cylinder") {
      throw new TypeError(
        "a cylinder is no shape by itself: make a model of it with Model.fromParts",
      );
    }
    if ("halfSize" in shape) return box(putBox(shape));
    if ("a" in shape)
      return capsule(putPoint(shape.a), putPoint(shape.b), number(shape.radius, "radius"));
    if ("radius" in shape) return sphere(putPoint(shape.center), number(shape.radius, "radius"));
    if ("fromMesh" in Object(shape).constructor)
      throw new TypeError("a model needs a pose: pass model.at()");
  }
  return expected(
    "a sphere {center, radius}, capsule {a, b, radius}, box {center, halfSize} or model",
    shape,
  );
}

/** @internal */
export function setShape(at: number, shape: Shape): void {
  if (shape instanceof Instance || shape instanceof BodyShape) {
    shape.write(at);
  } else if (typeof shape === "object" && "x" in shape) {
    wasm._nestbox_point_shape(at, putPoint(shape));
  } else {
    withPrimitive(
      shape,
      (center, radius) => wasm._nestbox_sphere_shape(at, center, radius),
      (a, b, radius) => wasm._nestbox_capsule_shape(at, a, b, radius),
      (box) => wasm._nestbox_box_shape(at, box),
    );
  }
}

/** @internal */
export function putShape(shape: Shape): number {
  const at = heap.take(shapeSize);
  setShape(at, shape);
  return at;
}

/** False for NaN or infinity, an all-zero quaternion, a zero scale, or a negative radius or size. */
export function isValid(shape: Shape): boolean {
  heap.begin();
  return wasm._nestbox_shape_is_valid(putShape(shape)) !== 0;
}
