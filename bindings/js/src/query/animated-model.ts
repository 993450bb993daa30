import { rows } from "../errors.js";
import { putIndices, putMesh, putMeshOptions, putParts } from "../structs.js";
import type { Mesh, MeshOptions, Numbers, Part, Transform } from "../types.js";
import { Handle } from "./handle.js";
import { heap, wasm } from "./module.js";
import { Instance } from "./shapes.js";

/** @internal */
export function putBones(matrices: Numbers): [at: number, count: number] {
  const count = rows(matrices, 16, "matrices");
  return [heap.copy("HEAPF32", matrices), count];
}

/** @internal */
export function putVertices(vertices: Numbers): [at: number, count: number, stride: number] {
  const count = rows(vertices, 3, "vertices");
  return [heap.copy("HEAPF32", vertices), count, 0];
}

/** Parts that follow bones, or a mesh whose vertices move. Make one for each character. */
export class AnimatedModel extends Handle {
  private constructor(make: (error: number) => number) {
    heap.begin();
    super(heap.checked(make), wasm._nestbox_animated_model_destroy);
    heap.begin();
  }

  /** Each part is given in its own bone's frame, and every bone starts as the identity. */
  static fromParts(parts: readonly Part[], boneOfPart: Numbers): AnimatedModel {
    const count = rows(boneOfPart, 1, "boneOfPart", parts.length);
    return new AnimatedModel((error) =>
      wasm._nestbox_animated_model_from_parts(
        putParts(heap, parts),
        putIndices(heap, boneOfPart, "boneOfPart"),
        count,
        error,
      ),
    );
  }

  static fromMesh(mesh: Mesh, options: MeshOptions = {}): AnimatedModel {
    return new AnimatedModel((error) =>
      wasm._nestbox_animated_model_from_mesh(
        putMesh(heap, mesh),
        putMeshOptions(heap, options),
        error,
      ),
    );
  }

  /** A copy with a pose of its own, which shares what does not change. */
  clone(): AnimatedModel {
    return new AnimatedModel((error) => wasm._nestbox_animated_model_clone(this.address, error));
  }

  /**
   * Each bone's frame in model space: 16 numbers, column by column. All zeros switches its parts
   * off. For too few bones, or a number that is not finite, it returns false and the last pose stays.
   */
  setBones(matrices: Numbers): boolean {
    heap.beginChange();
    return wasm._nestbox_animated_model_set_bones(this.address, ...putBones(matrices)) !== 0;
  }

  /** In the mesh's own numbering. It fails as `setBones` does. */
  setVertices(vertices: Numbers): boolean {
    heap.beginChange();
    return wasm._nestbox_animated_model_set_vertices(this.address, ...putVertices(vertices)) !== 0;
  }

  /** It follows later poses. */
  at(transform: Partial<Transform> = {}): Instance {
    return new Instance(this, wasm._nestbox_animated_model_at, transform);
  }
}
