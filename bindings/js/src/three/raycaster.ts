// Nestbox finds the triangles that a ray touches, and three.js then tests only those. So sides,
// groups, near and far, and every member of an intersection are still its own.
import {
  Matrix4,
  Mesh,
  Ray,
  type BufferGeometry,
  type Intersection,
  type Object3D,
  type Raycaster,
} from "three";

import { Model, NestboxError, raycastAll, type Instance } from "../query/index.js";
import { drawnCorners, isMesh } from "./objects.js";

interface Built {
  /** The attributes, and the versions of them, that it was built from. */
  from: unknown[];
  /** Null for triangles that Nestbox refuses, which are left to three.js. */
  model: Model | null;
  instance?: Instance;
}

const built = new WeakMap<BufferGeometry, Built>();
const plainRaycast = Mesh.prototype.raycast;
const toLocal = new Matrix4();
const localRay = new Ray();

function build({ index, attributes: { position } }: BufferGeometry): Model | null {
  const vertices = new Float32Array(3 * position.count).map((_, i) =>
    position.getComponent(Math.floor(i / 3), i % 3),
  );
  try {
    return Model.fromMesh({ vertices, indices: index?.array }, { hollow: true });
  } catch (error) {
    if (error instanceof NestboxError || error instanceof RangeError) return null;
    throw error;
  }
}

function forget({ target }: { target: BufferGeometry }): void {
  built.get(target)?.model?.dispose();
  built.delete(target);
  target.removeEventListener("dispose", forget);
}

function instanceOf(geometry: BufferGeometry): Instance | undefined {
  const { index } = geometry;
  const { position } = geometry.attributes;
  const from = [
    position,
    ("data" in position ? position.data : position).version,
    index,
    index?.version,
  ];
  const known = built.get(geometry);
  if (known?.from.every((value, i) => value === from[i])) return known.instance;

  forget({ target: geometry });
  const model = build(geometry);
  const instance = model?.at();
  built.set(geometry, { from, model, instance });
  geometry.addEventListener("dispose", forget);
  return instance;
}

function quickRaycast(this: Mesh, raycaster: Raycaster, intersections: Intersection[]): void {
  const { geometry } = this;
  const [start, end] = drawnCorners(geometry);
  const isPlain = start % 3 === 0 && !this.morphTargetInfluences?.some(Boolean);
  const instance = isPlain ? instanceOf(geometry) : undefined;
  if (!instance) return plainRaycast.call(this, raycaster, intersections);

  localRay.copy(raycaster.ray).applyMatrix4(toLocal.copy(this.matrixWorld).invert());
  const { drawRange } = geometry;
  try {
    for (const { part } of raycastAll(localRay, instance)) {
      if (part === null || 3 * part < start || 3 * part >= end) continue;
      geometry.drawRange = { start: 3 * part, count: 3 };
      plainRaycast.call(this, raycaster, intersections);
    }
  } finally {
    geometry.drawRange = drawRange;
  }
}

/**
 * Speeds up the Raycaster on each mesh in the object. A geometry's model is built again after
 * `needsUpdate`, and freed with it. Skinned, morphed and instanced meshes stay as they are.
 */
export function accelerateRaycasts(root: Object3D): void {
  root.traverse((object) => {
    if (!isMesh(object) || object.raycast !== plainRaycast) return;
    instanceOf(object.geometry);
    object.raycast = quickRaycast;
  });
}
