import { rows, whole } from "../errors.js";
import type { Box, Capsule, Motion, Numbers, Sphere, Transform } from "../types.js";
import { AnimatedModel, putBones, putVertices } from "./animated-model.js";
import { sizes } from "./answers.js";
import {
  getMotion,
  getTransform,
  motionSize,
  putMotion,
  putTransform,
  transformSize,
} from "./arguments.js";
import { scatter } from "./batches.js";
import {
  bodyOptionsSize,
  checkRoom,
  getBody,
  getBodyOptions,
  putBody,
  putBodyOptions,
  setBody,
  type BodyId,
  type BodyOptions,
} from "./bodies.js";
import { Model } from "./model.js";
import { heap, wasm } from "./module.js";
import { BodyShape, shapeSize, withPrimitive } from "./shapes.js";
import { WorldQueries } from "./world-queries.js";

/** What a body is made of, in its own space. The world keeps a copy. */
export type Geometry = Model | AnimatedModel | Sphere | Capsule | Box;

export interface BodyPair {
  a: BodyId;
  b: BodyId;
}

export interface Touches {
  touching: BodyPair[];
  /** How that differs from the last call's. */
  began: BodyPair[];
  ended: BodyPair[];
}

function getPairs(list: number): BodyPair[] {
  const [first, length] = wasm.HEAPU32.subarray(list >> 2, (list >> 2) + 2);
  const pairSize = 2 * sizes.body;
  return Array.from({ length }, (_, i) => ({
    a: getBody(first + i * pairSize),
    b: getBody(first + i * pairSize + sizes.body),
  }));
}

/** Many bodies, and queries against them all. For an id that names no body, calls return false or null. */
export class World extends WorldQueries {
  /** An empty world, or a copy of one with the same ids and the same history of touches. */
  constructor(original?: World) {
    heap.begin();
    const make = (error: number): number =>
      original
        ? wasm._nestbox_world_clone(original.address, error)
        : wasm._nestbox_world_create(1, error);
    super(heap.checked(make), wasm._nestbox_world_destroy);
  }

  clone(): World {
    return new World(this);
  }

  get size(): number {
    return wasm._nestbox_world_size(this.address);
  }

  bodies(): BodyId[] {
    heap.begin();
    return heap.list(
      sizes.body,
      (bodies, capacity) => wasm._nestbox_world_bodies(this.address, bodies, capacity),
      getBody,
    );
  }

  /** Makes room for this many bodies in all. */
  reserve(bodyCount: number): void {
    checkRoom(whole(bodyCount, "bodyCount"));
    this.#change((world) => wasm._nestbox_world_reserve(world, bodyCount));
  }

  add(
    geometry: Geometry,
    transform: Partial<Transform> = {},
    options: Partial<BodyOptions> = {},
  ): BodyId {
    checkRoom(this.size + 1);
    let id = 0;
    this.#change((world) => {
      id = heap.take(sizes.body);
      const rest = [putTransform(transform), putBodyOptions(options)];
      if (geometry instanceof Model)
        return wasm._nestbox_world_add_model(id, world, geometry.address, ...rest);
      if (geometry instanceof AnimatedModel)
        return wasm._nestbox_world_add_animated_model(id, world, geometry.address, ...rest);
      return withPrimitive(
        geometry,
        (...sphere) => wasm._nestbox_world_add_sphere(id, world, ...sphere, ...rest),
        (...capsule) => wasm._nestbox_world_add_capsule(id, world, ...capsule, ...rest),
        (box) => wasm._nestbox_world_add_box(id, world, box, ...rest),
      );
    });
    return getBody(id);
  }

  remove(body: BodyId): boolean {
    return this.#change((world) => wasm._nestbox_world_remove(world, putBody(body)));
  }

  /** The body keeps its id, transform, motion, options and touches. */
  setShape(body: BodyId, geometry: Geometry): boolean {
    return this.#change((world) => {
      const id = putBody(body);
      if (geometry instanceof Model)
        return wasm._nestbox_world_set_shape_model(world, id, geometry.address);
      if (geometry instanceof AnimatedModel)
        return wasm._nestbox_world_set_shape_animated_model(world, id, geometry.address);
      return withPrimitive(
        geometry,
        (...sphere) => wasm._nestbox_world_set_shape_sphere(world, id, ...sphere),
        (...capsule) => wasm._nestbox_world_set_shape_capsule(world, id, ...capsule),
        (box) => wasm._nestbox_world_set_shape_box(world, id, box),
      );
    });
  }

  /** Also clears the body's motion. */
  move(body: BodyId, transform: Partial<Transform>): boolean {
    return this.#change((world) =>
      wasm._nestbox_world_move(world, putBody(body), putTransform(transform)),
    );
  }

  /** As `move` for each, with 3, 4 and 3 numbers a body. What is left out is none, or a scale of 1. */
  moveBatch(bodies: Numbers, positions: Numbers, rotations?: Numbers, scales?: Numbers): void {
    const count = rows(positions, 3, "positions", rows(bodies, 1, "bodies"));
    if (rotations) rows(rotations, 4, "rotations", count);
    if (scales) rows(scales, 3, "scales", count);
    this.#change((world) => {
      const ids = heap.take(count * sizes.body);
      const transforms = heap.take(count * transformSize);
      for (let i = 0; i < count; ++i) {
        setBody(ids + i * sizes.body, bodies[i]);
        if (!rotations || !scales) wasm._nestbox_default_transform(transforms + i * transformSize);
      }
      scatter(wasm.HEAPF64, transforms, transformSize, positions, 3);
      if (rotations) scatter(wasm.HEAPF32, transforms + 24, transformSize, rotations, 4);
      if (scales) scatter(wasm.HEAPF32, transforms + 40, transformSize, scales, 3);
      return wasm._nestbox_world_move_batch(world, ids, transforms, count);
    });
  }

  /** How the body goes on from its transform, for sweeps and `slide`. */
  setMotion(body: BodyId, motion: Partial<Motion>): boolean {
    return this.#change((world) =>
      wasm._nestbox_world_set_motion(world, putBody(body), putMotion(motion)),
    );
  }

  /** Sets the motion that ends exactly at this pose. Scale is ignored. */
  setNextPose(body: BodyId, transform: Partial<Transform>): boolean {
    return this.#change((world) =>
      wasm._nestbox_world_set_next_pose(world, putBody(body), putTransform(transform)),
    );
  }

  /** What is left out stays as it is. */
  setOptions(body: BodyId, options: Partial<BodyOptions>): boolean {
    const now = this.options(body);
    const { layers = now?.layers, collidesWith = now?.collidesWith, group = now?.group } = options;
    const merged = { layers, collidesWith, group };
    return this.#change((world) =>
      wasm._nestbox_world_set_options(world, putBody(body), putBodyOptions(merged)),
    );
  }

  /** As AnimatedModel's, for a body that was made from one. */
  setBones(body: BodyId, matrices: Numbers): boolean {
    return this.#change((world) =>
      wasm._nestbox_world_set_bones(world, putBody(body), ...putBones(matrices)),
    );
  }

  setVertices(body: BodyId, vertices: Numbers): boolean {
    return this.#change((world) =>
      wasm._nestbox_world_set_vertices(world, putBody(body), ...putVertices(vertices)),
    );
  }

  /** The body for any verb, as it is posed whenever that asks. Once removed, it hits nothing. */
  shape(body: BodyId): BodyShape | null {
    const write = (at: number): void => {
      if (!wasm._nestbox_world_get_shape(this.address, putBody(body), at))
        wasm.HEAPU8.fill(0, at, at + shapeSize);
    };
    return this.transform(body) && new BodyShape(write);
  }

  transform(body: BodyId): Transform | null {
    return this.#get(wasm._nestbox_world_get_transform, body, transformSize, getTransform);
  }

  motion(body: BodyId): Motion | null {
    return this.#get(wasm._nestbox_world_get_motion, body, motionSize, getMotion);
  }

  options(body: BodyId): BodyOptions | null {
    return this.#get(wasm._nestbox_world_get_options, body, bodyOptionsSize, getBodyOptions);
  }

  /** The pairs of bodies that touch. */
  detect(): Touches {
    let at = 0;
    this.#change((world) => wasm._nestbox_world_detect((at = heap.take(24)), world));
    return { touching: getPairs(at), began: getPairs(at + 8), ended: getPairs(at + 16) };
  }

  /** The pairs whose axis-aligned bounds touch. */
  candidatePairs(): BodyPair[] {
    let at = 0;
    this.#change((world) => wasm._nestbox_world_candidate_pairs((at = heap.take(8)), world));
    return getPairs(at);
  }

  #change(call: (world: number) => number): boolean {
    heap.beginChange();
    return call(this.address) !== 0;
  }

  #get<T>(
    call: (...values: number[]) => number,
    body: BodyId,
    size: number,
    read: (at: number) => T,
  ): T | null {
    heap.begin();
    const at = heap.take(size);
    return call(this.address, putBody(body), at) ? read(at) : null;
  }
}
