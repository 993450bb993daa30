// Scales and turns a mesh and its parts alike, for a program with other units or another axis up.
import type { IndexedMesh, Part, Vec3 } from "nestbox";
import { Quaternion } from "three";

export interface Placing {
  scale: number;
  /** Quarter turns about x: 1 takes y to z, -1 takes z to y, and 0 is none. */
  turn: number;
}

function placedPoint({ x, y, z }: Vec3, { scale, turn }: Placing): Vec3 {
  if (turn !== 0) [y, z] = [-turn * z, turn * y];
  return { x: x * scale, y: y * scale, z: z * scale };
}

export function placedMesh({ vertices: v, indices }: IndexedMesh, placing: Placing): IndexedMesh {
  const vertices = new Float32Array(v.length);
  for (let i = 0; i < v.length; i += 3) {
    const { x, y, z } = placedPoint({ x: v[i], y: v[i + 1], z: v[i + 2] }, placing);
    vertices.set([x, y, z], i);
  }
  return { vertices, indices };
}

export function placedPart(part: Part<IndexedMesh>, placing: Placing): Part<IndexedMesh> {
  const { scale, turn } = placing;
  const placed = (point: Vec3): Vec3 => placedPoint(point, placing);
  if (part.kind === "hull") return { ...part, ...placedMesh(part, placing) };
  if (part.kind === "sphere")
    return { ...part, center: placed(part.center), radius: part.radius * scale };
  if (part.kind !== "box")
    return { ...part, a: placed(part.a), b: placed(part.b), radius: part.radius * scale };

  const { rotation: q = new Quaternion() } = part;
  const { x, y, z, w } = new Quaternion(turn, 0, 0, 1)
    .normalize()
    .multiply(new Quaternion(q.x, q.y, q.z, q.w));
  const halfSize = placedPoint(part.halfSize, { scale, turn: 0 });
  return { ...part, center: placed(part.center), halfSize, rotation: { x, y, z, w } };
}
