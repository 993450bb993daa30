// The structs of <nestbox/c/types.h> and <nestbox/c/model.h>, as they lie in 32-bit memory.
import { expected, number, rows, whole } from "./errors.js";
import type { Heap, Wasm } from "./heap.js";
import type { Box, IndexedMesh, Mesh, MeshOptions, Part, PartKind, Quat, Vec3 } from "./types.js";

export const boxSize = 56;
const partSize = 64;
const meshViewSize = 24;
export const noRotation: Quat = { x: 0, y: 0, z: 0, w: 1 };
const partKinds: PartKind[] = ["box", "sphere", "capsule", "cylinder", "hull"];

function checkVec3(v: Vec3): void {
  if (typeof v?.x !== "number" || typeof v.y !== "number" || typeof v.z !== "number") {
    expected("a vector {x, y, z}", v);
  }
}

export function setPoint({ HEAPF64 }: Wasm, at: number, v: Vec3): void {
  checkVec3(v);
  HEAPF64[at >> 3] = v.x;
  HEAPF64[(at >> 3) + 1] = v.y;
  HEAPF64[(at >> 3) + 2] = v.z;
}

export function getPoint({ HEAPF64 }: Wasm, at: number): Vec3 {
  return { x: HEAPF64[at >> 3], y: HEAPF64[(at >> 3) + 1], z: HEAPF64[(at >> 3) + 2] };
}

export function setVec3({ HEAPF32 }: Wasm, at: number, v: Vec3): void {
  checkVec3(v);
  HEAPF32[at >> 2] = v.x;
  HEAPF32[(at >> 2) + 1] = v.y;
  HEAPF32[(at >> 2) + 2] = v.z;
}

export function getVec3({ HEAPF32 }: Wasm, at: number): Vec3 {
  return { x: HEAPF32[at >> 2], y: HEAPF32[(at >> 2) + 1], z: HEAPF32[(at >> 2) + 2] };
}

export function setQuat(wasm: Wasm, at: number, q: Quat): void {
  if (typeof q?.w !== "number") expected("a quaternion {x, y, z, w}", q);
  setVec3(wasm, at, q);
  wasm.HEAPF32[(at + 12) >> 2] = q.w;
}

export function getQuat(wasm: Wasm, at: number): Quat {
  return { ...getVec3(wasm, at), w: wasm.HEAPF32[(at + 12) >> 2] };
}

export function setBox(wasm: Wasm, at: number, box: Box): void {
  setPoint(wasm, at, box.center);
  setVec3(wasm, at + 24, box.halfSize);
  setQuat(wasm, at + 36, box.rotation ?? noRotation);
}

export function getBox(wasm: Wasm, at: number): Required<Box> {
  return {
    center: getPoint(wasm, at),
    halfSize: getVec3(wasm, at + 24),
    rotation: getQuat(wasm, at + 36),
  };
}

export function putIndices(heap: Heap, indices: ArrayLike<number>, name: string): number {
  if (!(indices instanceof Uint32Array || indices instanceof Uint16Array)) {
    for (let i = 0; i < indices.length; ++i) whole(indices[i], `each of ${name}`);
  }
  return heap.copy("HEAPU32", indices);
}

function setMesh(heap: Heap, at: number, mesh: Mesh): void {
  const count = rows(mesh.vertices, 3, "vertices");
  if (!mesh.indices) rows(mesh.vertices, 9, "vertices with no indices");
  const indices = mesh.indices ?? new Uint32Array(count).map((_, i) => i);
  rows(indices, 3, "indices");
  const view = [
    heap.copy("HEAPF32", mesh.vertices),
    count,
    0,
    0,
    putIndices(heap, indices, "indices"),
  ];
  heap.wasm.HEAPU32.set([...view, indices.length], at >> 2);
}

export function putMesh(heap: Heap, mesh: Mesh): number {
  const at = heap.take(meshViewSize);
  setMesh(heap, at, mesh);
  return at;
}

function getMesh({ HEAPU32, HEAPF32 }: Wasm, at: number): IndexedMesh {
  const [vertices, count, , , indices, indexCount] = HEAPU32.subarray(
    at >> 2,
    (at + meshViewSize) >> 2,
  );
  return {
    vertices: HEAPF32.slice(vertices >> 2, (vertices >> 2) + 3 * count),
    indices: HEAPU32.slice(indices >> 2, (indices >> 2) + indexCount),
  };
}

/** Copies a nestbox_mesh, and destroys it. */
export function takeMesh(heap: Heap, mesh: number): IndexedMesh {
  try {
    const view = heap.take(meshViewSize);
    heap.wasm._nestbox_mesh_get_view(view, mesh);
    return getMesh(heap.wasm, view);
  } finally {
    heap.wasm._nestbox_mesh_destroy(mesh);
  }
}

export function putMeshOptions(heap: Heap, { hollow, oneSided }: MeshOptions): number {
  return heap.copy("HEAPU8", [hollow ? 1 : 0, oneSided ? 1 : 0]);
}

export function bitOfKind(kind: PartKind): number {
  if (partKinds.includes(kind)) return 1 << partKinds.indexOf(kind);
  throw new TypeError(`a part's kind must be one of ${partKinds.join(", ")}, not ${kind}`);
}

function setPart(heap: Heap, at: number, part: Part): void {
  const { wasm } = heap;
  wasm.HEAPU32[at >> 2] = bitOfKind(part.kind);
  if (part.kind === "hull") {
    setMesh(heap, at + 8, part);
  } else if (part.kind === "box") {
    setBox(wasm, at + 8, part);
  } else if (part.kind === "sphere") {
    setPoint(wasm, at + 8, part.center);
    wasm.HEAPF32[(at + 32) >> 2] = number(part.radius, "radius");
  } else {
    setPoint(wasm, at + 8, part.a);
    setPoint(wasm, at + 32, part.b);
    wasm.HEAPF32[(at + 56) >> 2] = number(part.radius, "radius");
  }
}

export function putParts(heap: Heap, parts: readonly Part[]): number {
  const at = heap.take(parts.length * partSize);
  for (const [i, part] of parts.entries()) setPart(heap, at + i * partSize, part);
  return at;
}

function getPart(wasm: Wasm, at: number): Part<IndexedMesh> {
  const kind = partKinds[Math.log2(wasm.HEAPU32[at >> 2])];
  if (kind === "hull") return { kind, ...getMesh(wasm, at + 8) };
  if (kind === "box") return { kind, ...getBox(wasm, at + 8) };
  if (kind === "sphere")
    return { kind, center: getPoint(wasm, at + 8), radius: wasm.HEAPF32[(at + 32) >> 2] };
  return {
    kind,
    a: getPoint(wasm, at + 8),
    b: getPoint(wasm, at + 32),
    radius: wasm.HEAPF32[(at + 56) >> 2],
  };
}

export function partsOfModel(heap: Heap, model: number): Part<IndexedMesh>[] {
  const { wasm } = heap;
  return heap.list(
    partSize,
    (at, capacity) => wasm._nestbox_model_parts(model, at, capacity),
    (at) => getPart(wasm, at),
  );
}
