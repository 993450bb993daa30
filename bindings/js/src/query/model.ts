import { rows, whole } from "../errors.js";
import {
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
  Transform,
  Vec3,
} from "../types.js";
import { Handle } from "./handle.js";
import { heap, wasm } from "./module.js";
import { Instance } from "./shapes.js";

/** Triangles or parts, ready for queries. Build it once, and pose it at will. */
export class Model extends Handle {
  private constructor(make: (error: number) => number) {
    heap.begin();
    super(heap.checked(make), wasm._nestbox_model_destroy);
    heap.begin();
  }

  static fromMesh(mesh: Mesh, options: MeshOptions = {}): Model {
    return new Model((error) =>
      wasm._nestbox_model_from_mesh(putMesh(heap, mesh), putMeshOptions(heap, options), error),
    );
  }

  /** The union of the parts. */
  static fromParts(parts: readonly Part[]): Model {
    return new Model((error) =>
      wasm._nestbox_model_from_parts(putParts(heap, parts), parts.length, error),
    );
  }

  /** Hollow terrain, row by row: sample (row, column) is at x = column, z = row. NaN is a hole. */
  static fromHeights(heights: Numbers, columns: number): Model {
    const count = rows(heights, 1, "heights");
    return new Model((error) =>
      wasm._nestbox_model_from_heights(
        heap.copy("HEAPF32", heights),
        count,
        whole(columns, "columns"),
        error,
      ),
    );
  }

  /** Reads the contents of an .nbx file. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Model {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    const size = rows(view, 1, "bytes");
    return new Model((error) =>
      wasm._nestbox_model_from_bytes(heap.copy("HEAPU8", view), size, error),
    );
  }

  /** The contents of an .nbx file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    heap.begin();
    const size = heap.checked((error) => wasm._nestbox_model_to_bytes(this.address, 0, 0, error));
    const at = heap.take(size);
    heap.checked((error) => wasm._nestbox_model_to_bytes(this.address, at, size, error));
    return wasm.HEAPU8.slice(at, at + size);
  }

  at(transform: Partial<Transform> = {}): Instance {
    return new Instance(this, wasm._nestbox_model_at, transform);
  }

  /** An oriented box around the whole model, in model space. */
  bound(): Required<Box> {
    heap.begin();
    const box = heap.take(boxSize);
    wasm._nestbox_model_bound(box, this.address);
    return getBox(wasm, box);
  }

  /** Empty for a model of triangles. */
  parts(): Part<IndexedMesh>[] {
    heap.begin();
    return partsOfModel(heap, this.address);
  }

  /** The triangles in the order given, over welded vertices. Empty for a model of parts. */
  mesh(): IndexedMesh {
    heap.begin();
    const mesh = heap.checked((error) => wasm._nestbox_model_mesh(this.address, error));
    return takeMesh(heap, mesh);
  }

  /** The corners of a part in model space, if it is a triangle. */
  triangle(part: number): [Vec3, Vec3, Vec3] | null {
    heap.begin();
    const at = heap.take(36);
    if (!wasm._nestbox_model_triangle(this.address, whole(part, "part"), at)) return null;
    return [getVec3(wasm, at), getVec3(wasm, at + 12), getVec3(wasm, at + 24)];
  }

  /** False for a hollow mesh, a sheet, and a mesh whose faces are all doubled back to back. */
  hasInside(): boolean {
    return wasm._nestbox_model_has_inside(this.address) !== 0;
  }
}
