// Meshes and parts as three.js draws them.
import type { IndexedMesh, Part } from "nestbox";
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";

export function meshGeometry({ vertices, indices }: IndexedMesh): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

export function partGeometry(part: Part<IndexedMesh>): BufferGeometry {
  if (part.kind === "hull") return meshGeometry(part);
  if (part.kind === "sphere") {
    return new SphereGeometry(part.radius, 24, 16).translate(
      part.center.x,
      part.center.y,
      part.center.z,
    );
  }
  if (part.kind === "box") {
    const { center, halfSize, rotation: q = new Quaternion() } = part;
    return new BoxGeometry(2 * halfSize.x, 2 * halfSize.y, 2 * halfSize.z)
      .applyQuaternion(new Quaternion(q.x, q.y, q.z, q.w).normalize())
      .translate(center.x, center.y, center.z);
  }
  const axis = new Vector3().copy(part.b).sub(part.a);
  const middle = new Vector3().copy(part.a).addScaledVector(axis, 0.5);
  const upright =
    part.kind === "capsule"
      ? new CapsuleGeometry(part.radius, axis.length(), 8, 24)
      : new CylinderGeometry(part.radius, part.radius, axis.length(), 24);
  return upright
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.normalize()))
    .translate(middle.x, middle.y, middle.z);
}
