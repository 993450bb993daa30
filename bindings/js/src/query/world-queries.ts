// What a world can be asked. Each query takes a filter last.
import { number, rows } from "../errors.js";
import { getVec3, setVec3 } from "../structs.js";
import type { Motion, Numbers, Ray, Vec3 } from "../types.js";
import { getClosest, getContact, getHit, getPassage, putHit, sizes } from "./answers.js";
import type { Closest, Contact, Hit, Passage } from "./answers.js";
import { getRay, motionSize, putMotion, putRay, putVec3, raySize } from "./arguments.js";
import { getHits, putRays, scatter, type Hits } from "./batches.js";
import {
  filtered,
  getBody,
  ofBody,
  setBody,
  type BodyId,
  type Filter,
  type OfBody,
} from "./bodies.js";
import { Handle } from "./handle.js";
import { heap, wasm } from "./module.js";
import { putShape, setShape, shapeSize, type Shape } from "./shapes.js";

export interface BodyHits extends Hits {
  /** The id of each body that was hit, and 0 for a miss. */
  bodies: Float64Array;
}

export interface SlideOptions {
  /** +y by default. */
  up?: Vec3;
  /** The steepest ground that can be walked on, in radians. 0.8 by default. */
  maxSlope?: number;
  /** How high a ledge it climbs. */
  stepHeight?: number;
  /** How far down it follows the ground. */
  snapDistance?: number;
}

export interface Slide {
  moved: Vec3;
  /** A walkable surface underfoot, with its face's normal. */
  ground: OfBody<Hit> | null;
}

const bodyHitSize = sizes.hit + sizes.body;
const getBodyHit = ofBody(sizes.hit, getHit);
const getBodyPassage = ofBody(sizes.passage, getPassage);
const getBodyClosest = ofBody(sizes.closest, getClosest);
const getBodyContact = ofBody(sizes.contact, getContact);

function getBodyHits(at: number, length: number, count: number): BodyHits {
  const bodies = new Float64Array(length).map((_, i) => getBody(at + i * bodyHitSize + sizes.hit));
  return { ...getHits(at, length, bodyHitSize, count), bodies };
}

function putSlideOptions({ up, maxSlope, stepHeight = 0, snapDistance = 0 }: SlideOptions): number {
  const at = heap.take(24);
  wasm._nestbox_default_slide_options(at);
  if (up !== undefined) setVec3(wasm, at, up);
  if (maxSlope !== undefined) wasm.HEAPF32[(at + 12) >> 2] = number(maxSlope, "maxSlope");
  wasm.HEAPF32[(at + 16) >> 2] = number(stepHeight, "stepHeight");
  wasm.HEAPF32[(at + 20) >> 2] = number(snapDistance, "snapDistance");
  return at;
}

export abstract class WorldQueries extends Handle {
  /** The first hit. */
  raycast(ray: Ray, filter: Filter = {}): OfBody<Hit> | null {
    return filtered(filter, (seen) => {
      const hit = heap.take(bodyHitSize);
      return wasm._nestbox_world_raycast(this.address, putRay(ray), seen, hit)
        ? getBodyHit(hit)
        : null;
    });
  }

  raycastAny(ray: Ray, filter: Filter = {}): boolean {
    return filtered(
      filter,
      (seen) => wasm._nestbox_world_raycast_any(this.address, putRay(ray), seen) !== 0,
    );
  }

  /** The first hit on each body, nearest first. */
  raycastAll(ray: Ray, filter: Filter = {}): OfBody<Hit>[] {
    return filtered(filter, (seen) =>
      heap.list(
        bodyHitSize,
        (hits, capacity) =>
          wasm._nestbox_world_raycast_all(this.address, putRay(ray), seen, hits, capacity),
        getBodyHit,
      ),
    );
  }

  /** Each stretch of the ray that is inside a body, nearest first. */
  raycastThrough(ray: Ray, filter: Filter = {}): OfBody<Passage>[] {
    return filtered(filter, (seen) =>
      heap.list(
        sizes.passage + sizes.body,
        (passages, capacity) =>
          wasm._nestbox_world_raycast_through(this.address, putRay(ray), seen, passages, capacity),
        getBodyPassage,
      ),
    );
  }

  /** A ray from where `incoming` hit, on the side that it came from: for a ricochet. */
  rayFrom(
    incoming: Ray,
    hit: OfBody<Hit>,
    direction: Vec3,
    maxT = Infinity,
    filter: Filter = {},
  ): Required<Ray> {
    return filtered(filter, (seen) => {
      const ray = heap.take(raySize);
      const from = putHit(hit);
      setBody(from + sizes.hit, hit.body);
      wasm._nestbox_world_ray_from(
        ray,
        this.address,
        putRay(incoming),
        from,
        putVec3(direction),
        number(maxT, "maxT"),
        seen,
      );
      return getRay(ray);
    });
  }

  /** The first hit of each ray, from arrays with x, y and z side by side. */
  raycastBatch(
    origins: Numbers,
    directions: Numbers,
    maxT: number | Numbers = Infinity,
    filter: Filter = {},
  ): BodyHits {
    return filtered(filter, (seen) => {
      const [rays, length] = putRays(origins, directions, maxT);
      const hits = heap.take(length * bodyHitSize);
      return getBodyHits(
        hits,
        length,
        wasm._nestbox_world_raycast_batch(this.address, rays, length, seen, 1, hits),
      );
    });
  }

  /** The first touch of a moving shape, with each body following its own motion. */
  sweep(mover: Shape, motion: Partial<Motion>, filter: Filter = {}): OfBody<Hit> | null {
    return filtered(filter, (seen) => {
      const hit = heap.take(bodyHitSize);
      return wasm._nestbox_world_sweep(this.address, putShape(mover), putMotion(motion), seen, hit)
        ? getBodyHit(hit)
        : null;
    });
  }

  /** The first touch on each body, earliest first. */
  sweepAll(mover: Shape, motion: Partial<Motion>, filter: Filter = {}): OfBody<Hit>[] {
    return filtered(filter, (seen) =>
      heap.list(
        bodyHitSize,
        (hits, capacity) =>
          wasm._nestbox_world_sweep_all(
            this.address,
            putShape(mover),
            putMotion(motion),
            seen,
            hits,
            capacity,
          ),
        getBodyHit,
      ),
    );
  }

  /** The first touch of each mover. `motions` has six numbers for each: a translation, then a rotation. */
  sweepBatch(movers: readonly Shape[], motions: Numbers, filter: Filter = {}): BodyHits {
    return filtered(filter, (seen) => {
      const length = rows(motions, 6, "motions", movers.length);
      const shapes = heap.take(length * shapeSize);
      for (const [i, mover] of movers.entries())
        heap.briefly(() => setShape(shapes + i * shapeSize, mover));
      const steps = heap.take(length * motionSize);
      scatter(wasm.HEAPF32, steps, motionSize, motions, 6);
      const hits = heap.take(length * bodyHitSize);
      return getBodyHits(
        hits,
        length,
        wasm._nestbox_world_sweep_batch(this.address, shapes, steps, length, seen, 1, hits),
      );
    });
  }

  /** The bodies that overlap the shape. */
  overlaps(shape: Shape, filter: Filter = {}): BodyId[] {
    return filtered(filter, (seen) =>
      heap.list(
        sizes.body,
        (bodies, capacity) =>
          wasm._nestbox_world_overlaps(this.address, putShape(shape), seen, bodies, capacity),
        getBody,
      ),
    );
  }

  /** The nearest body that is no farther than `maxDistance`. The shape is a, and the body is b. */
  closest(shape: Shape, maxDistance = Infinity, filter: Filter = {}): OfBody<Closest> | null {
    return filtered(filter, (seen) => {
      const gap = heap.take(sizes.closest + sizes.body);
      const limit = number(maxDistance, "maxDistance");
      return wasm._nestbox_world_closest(this.address, putShape(shape), limit, seen, gap)
        ? getBodyClosest(gap)
        : null;
    });
  }

  /** Up to 4 points for each surface in touch, deepest first. */
  contacts(shape: Shape, margin = 0, filter: Filter = {}): OfBody<Contact>[] {
    return filtered(filter, (seen) =>
      heap.list(
        sizes.contact + sizes.body,
        (points, capacity) =>
          wasm._nestbox_world_contacts(
            this.address,
            putShape(shape),
            number(margin, "margin"),
            seen,
            points,
            capacity,
          ),
        getBodyContact,
      ),
    );
  }

  /** One short translation that frees the shape from all bodies. Null if it overlaps none. */
  pushOut(shape: Shape, filter: Filter = {}): Vec3 | null {
    return filtered(filter, (seen) => {
      const push = heap.take(12);
      return wasm._nestbox_world_push_out(this.address, putShape(shape), seen, push)
        ? getVec3(wasm, push)
        : null;
    });
  }

  /**
   * Moves a character by `wanted`, its fall included: pushes out, slides, climbs steps, follows the
   * ground down, and rides or is shoved by bodies that have a motion. It keeps no state.
   */
  slide(shape: Shape, wanted: Vec3, options: SlideOptions = {}, filter: Filter = {}): Slide {
    return filtered(filter, (seen) => {
      const at = heap.take(16 + bodyHitSize);
      wasm._nestbox_world_slide(
        at,
        this.address,
        putShape(shape),
        putVec3(wanted),
        putSlideOptions(options),
        seen,
      );
      return {
        moved: getVec3(wasm, at),
        ground: wasm.HEAPU8[at + 12] ? getBodyHit(at + 16) : null,
      };
    });
  }
}
