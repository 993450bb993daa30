// The triangles of an Object3D and all below it.
import {
  Matrix4,
  Vector3,
  type BufferGeometry,
  type InstancedMesh,
  type Mesh,
  type Object3D,
} from "three";

import { Model } from "../query/index.js";
import type { IndexedMesh, MeshOptions } from "../types.js";

/** Which triangle a part is, in the words of an intersection of three.js. */
export interface Source {
  object: Mesh;
  faceIndex: number;
  instanceId?: number;
}

/** A mesh, or one of its instances, and the triangles of its geometry that are drawn. */
interface Piece {
  object: Mesh;
  instanceId?: number;
  first: number;
  count: number;
}

/** @internal By its flag, since a page may hold two copies of three.js. */
export function isMesh(object: Object3D): object is Mesh {
  return "isMesh" in object && "position" in (object as Mesh).geometry.attributes;
}

/** @internal */
export function drawnCorners({
  index,
  attributes,
  drawRange,
}: BufferGeometry): [start: number, end: number] {
  return [
    Math.max(drawRange.start, 0),
    Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count),
  ];
}

function piecesOf(root: Object3D): Piece[] {
  const pieces: Piece[] = [];
  root.traverse((object) => {
    if (!isMesh(object)) return;
    if ("isBatchedMesh" in object) throw new TypeError("a BatchedMesh is not supported");
    const [first, end] = drawnCorners(object.geometry);
    const piece = { object, first, count: Math.max(Math.floor((end - first) / 3), 0) };
    if (!("isInstancedMesh" in object)) pieces.push(piece);
    else
      for (let instanceId = 0; instanceId < object.count; ++instanceId)
        pieces.push({ ...piece, instanceId });
  });
  return pieces;
}

function matrixInRoot({ object, instanceId }: Piece, root: Object3D): Matrix4 {
  const matrix = new Matrix4();
  if (instanceId !== undefined) (object as InstancedMesh).getMatrixAt(instanceId, matrix);
  for (let node: Object3D | null = object; node && node !== root; node = node.parent)
    matrix.premultiply(node.matrix);
  return matrix;
}

/** All its triangles, as they are posed now, in the object's own frame. */
export function meshFromObject(root: Object3D): IndexedMesh {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld();
  const pieces = piecesOf(root);
  const vertexCount = pieces.reduce(
    (sum, { object }) => sum + object.geometry.attributes.position.count,
    0,
  );
  const vertices = new Float32Array(3 * vertexCount);
  const indices = new Uint32Array(3 * pieces.reduce((sum, { count }) => sum + count, 0));

  const vertex = new Vector3();
  let vertexEnd = 0;
  let indexEnd = 0;
  for (const piece of pieces) {
    const { index, attributes } = piece.object.geometry;
    const matrix = matrixInRoot(piece, root);
    // A mirror turns triangles inside out, unless two corners change places.
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < 3 * piece.count; ++i) {
      const corner = piece.first + i - (i % 3) + order[i % 3];
      const used = index ? index.getX(corner) : corner;
      if (used >= attributes.position.count)
        throw new RangeError(`a triangle uses vertex ${used}, which does not exist`);
      indices[indexEnd++] = vertexEnd + used;
    }
    for (let i = 0; i < attributes.position.count; ++i) {
      piece.object
        .getVertexPosition(i, vertex)
        .applyMatrix4(matrix)
        .toArray(vertices, 3 * vertexEnd++);
    }
  }
  return { vertices, indices };
}

/** A model of those triangles. Pose it with `transformFromMatrix(object.matrixWorld.elements)`. */
export function modelFromObject(root: Object3D, options: MeshOptions = {}): Model {
  return Model.fromMesh(meshFromObject(root), options);
}

/** Where a part of that model came from, as long as no mesh was added to the object or removed. */
export function sourceOfPart(root: Object3D, part: number): Source | null {
  for (const { first, count, ...source } of piecesOf(root)) {
    if (part < count) return { ...source, faceIndex: Math.floor(first / 3) + part };
    part -= count;
  }
  return null;
}
