// nestbox/bake: colliders for a mesh. It works on plain values, so there is nothing to dispose.
export { NestboxError, type ErrorCode } from "../errors.js";
export type { Box, IndexedMesh, Mesh, MeshOptions, Part, PartKind } from "../types.js";
export {
  bakeParts,
  convexHull,
  fitBox,
  scoreParts,
  type PartOptions,
  type Score,
} from "./baking.js";
export { exportCollider, type ExportOptions } from "./exports.js";
