import { number, rows, whole } from "../errors.js";
import {
  bitOfKind,
  boxSize,
  getBox,
  getVec3,
  partsOfModel,
  putMesh,
  putMeshOptions,
  putParts,
  takeMesh,
} from "../structs.js";
import type {
  Box,
  IndexedMesh,
  Mesh,
  MeshOptions,
  Numbers,
  Part,
  PartKind,
  Vec3,
} from "../types.js";
import { heap, wasm } from "./module.js";

export interface PartOptions {
  /** The kinds that it may use. Boxes by default. */
  shapes?: readonly PartKind[];
  /** 32 by default. Time is in proportion to this. */
  maxParts?: number;
  /** At most this many vertices a hull, from 4 to 255. 32 by default. */
  hullVertices?: number;
  /** Covers the surface alone: for rooms and levels. */
  hollow?: boolean;
  /** Makes the parts symmetric along this axis. */
  mirror?: "x" | "y" | "z";
  /** Stops adding parts once the slack, in the mesh's units, is within this. */
  tolerance?: number;
  /** Called now and then, with a share that rises to 1. Return false to cancel. */
  progress?: (done: number) => unknown;
}

export interface Score {
  /** The share of the triangles' area that is in some part. */
  coverage: number;
  /** Of random lines that hit a part, the share that miss the mesh. */
  phantomHits: number;
  /** The largest distance from the parts' outer skin to the mesh, in the mesh's units. */
  slack: number;
  /** The largest place where a shot passes through the mesh without touching a part. */
  hole: { triangle: number; point: Vec3 } | null;
}

function putPartOptions(options: PartOptions): number {
  const mirror = [undefined, "x", "y", "z"].indexOf(options.mirror);
  if (mirror < 0) throw new TypeError(`mirror must be x, y or z, not ${options.mirror}`);
  const at = heap.copy("HEAPU32", [
    (options.shapes ?? []).reduce((bits, kind) => bits | bitOfKind(kind), 0),
    whole(options.maxParts ?? 32, "maxParts", 1),
    whole(options.hullVertices ?? 32, "hullVertices", 1),
    options.hollow ? 1 : 0,
    mirror,
    0,
    options.progress ? wasm._nestbox_js_progress() : 0,
    0,
  ]);
  wasm.HEAPF32[(at + 20) >> 2] = number(options.tolerance ?? 0, "tolerance");
  return at;
}

/** Tight parts that hold every triangle, and the solid inside. It takes seconds: use a worker. */
export function bakeParts(mesh: Mesh, options: PartOptions = {}): Part<IndexedMesh>[] {
  heap.begin();
  let model = 0;
  try {
    heap.withCallback(
      (done) => options.progress?.(done) !== false,
      () =>
        (model = heap.checked((error) =>
          wasm._nestbox_bake_parts(putMesh(heap, mesh), putPartOptions(options), error),
        )),
    );
    return partsOfModel(heap, model);
  } finally {
    wasm._nestbox_model_destroy(model);
  }
}

/** How well any parts stand in for a mesh. */
export function scoreParts(mesh: Mesh, parts: readonly Part[], options: MeshOptions = {}): Score {
  heap.begin();
  const at = heap.take(48);
  heap.checked((error) =>
    wasm._nestbox_score_parts(
      putMesh(heap, mesh),
      putParts(heap, parts),
      parts.length,
      putMeshOptions(heap, options),
      at,
      error,
    ),
  );
  const [coverage, phantomHits, slack] = wasm.HEAPF64.subarray(at >> 3, (at + 24) >> 3);
  const hole = { triangle: wasm.HEAPU32[(at + 28) >> 2], point: getVec3(wasm, at + 32) };
  return { coverage, phantomHits, slack, hole: wasm.HEAPU8[at + 24] ? hole : null };
}

/** The box of least volume around points, with x, y and z side by side. */
export function fitBox(points: Numbers): Required<Box> {
  heap.begin();
  const count = rows(points, 3, "points");
  const box = heap.take(boxSize);
  heap.checked((error) =>
    wasm._nestbox_fit_box(heap.copy("HEAPF32", points), count, 0, 0, box, error),
  );
  return getBox(wasm, box);
}

/** The convex hull of points. If that has too many vertices, a larger one that still holds them. */
export function convexHull(points: Numbers, maxVertices = 64): { kind: "hull" } & IndexedMesh {
  heap.begin();
  const count = rows(points, 3, "points");
  const limit = whole(maxVertices, "maxVertices", 1);
  const hull = heap.checked((error) =>
    wasm._nestbox_convex_hull(heap.copy("HEAPF32", points), count, 0, limit, error),
  );
  return { kind: "hull", ...takeMesh(heap, hull) };
}
