// Nestbox finds the triangles that a ray touches, and three.js then tests only those. So sides,
// groups, near and far, and every member of an intersection are still its own.
import {
  Matrix4,
  Mesh,
  Ray,
  Sphere,
  Vector3,
  type BufferGeometry,
  type Intersection,
  type Object3D,
  type Raycaster,
} from "three";

import {
  Model,
  NestboxError,
  overlappingParts,
  raycastAll,
  type Instance,
} from "../query/index.js";
import { drawnCorners, isMesh } from "./objects.js";

interface Target {
  instance: Instance;
  bound: Sphere;
}

interface Built {
  /** The attributes, and the versions of them, that it was built from. */
  from: unknown[];
  /** Null for triangles that Nestbox refuses, which are left to three.js. */
  model: Model | null;
  target?: Target;
}

const built = new WeakMap<BufferGeometry, Built>();
const plainRaycast = Mesh.prototype.raycast;
const toLocal = new Matrix4();
const localRay = new Ray();
const corners = [new Vector3(), new Vector3(), new Vector3()];
const edge = new Vector3();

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

function sphereAround(model: Model): Sphere {
  const { center, halfSize } = model.bound();
  return new Sphere(new Vector3().copy(center), Math.hypot(halfSize.x, halfSize.y, halfSize.z));
}

function forget({ target }: { target: BufferGeometry }): void {
  built.get(target)?.model?.dispose();
  built.delete(target);
  target.removeEventListener("dispose", forget);
}

function targetOf(geometry: BufferGeometry): Target | undefined {
  const { index } = geometry;
  const { position } = geometry.attributes;
  const from = [
    position,
    ("data" in position ? position.data : position).version,
    index,
    index?.version,
  ];
  const known = built.get(geometry);
  if (known?.from.every((value, i) => value === from[i])) return known.target;

  forget({ target: geometry });
  const model = build(geometry);
  const target = model ? { instance: model.at(), bound: sphereAround(model) } : undefined;
  built.set(geometry, { from, model, target });
  geometry.addEventListener("dispose", forget);
  return target;
}

/** Whether the ray's line may pass within `margin` of an edge of the triangle. */
function isNearEdge(geometry: BufferGeometry, part: number, ray: Ray, margin: number): boolean {
  const { index, attributes } = geometry;
  for (let i = 0; i < 3; ++i) {
    const vertex = index ? index.getX(3 * part + i) : 3 * part + i;
    corners[i].fromBufferAttribute(attributes.position, vertex).sub(ray.origin);
  }
  return corners.some((corner, i) => {
    const reach = margin * edge.subVectors(corners[(i + 1) % 3], corner).length();
    return Math.abs(edge.cross(corner).dot(ray.direction)) <= reach;
  });
}

/**
 * Nestbox rounds a ray's direction to floats, so near an edge it may find only the neighbor of the
 * triangle that three.js hits. There it is asked again, with a thin capsule.
 */
function partsAlong(ray: Ray, geometry: BufferGeometry, { instance, bound }: Target): number[] {
  const { center } = bound;
  const radius = 1e-6 * (bound.radius + center.length());
  const reach = bound.radius + radius;
  if (ray.distanceSqToPoint(center) > reach * reach) return [];
  const middle = edge.subVectors(center, ray.origin).dot(ray.direction);
  // From nearby, the rounding is small beside the mesh.
  ray.recast(Math.max(middle - reach, 0));
  const parts = raycastAll(ray, instance).map(({ part }) => part as number);
  if (!parts.some((part) => isNearEdge(geometry, part, ray, radius))) return parts;
  const beam = { a: ray.origin, b: ray.at(2 * reach, edge), radius };
  return overlappingParts(instance, beam).map(({ a }) => a as number);
}

function quickRaycast(this: Mesh, raycaster: Raycaster, intersections: Intersection[]): void {
  const { geometry } = this;
  const isPlain =
    isMesh(this) &&
    geometry.drawRange.start % 3 === 0 &&
    !this.morphTargetInfluences?.some(Boolean);
  const target = isPlain ? targetOf(geometry) : undefined;
  if (!target) return plainRaycast.call(this, raycaster, intersections);

  localRay.copy(raycaster.ray).applyMatrix4(toLocal.copy(this.matrixWorld).invert());
  const [start, end] = drawnCorners(geometry);
  const { drawRange } = geometry;
  try {
    for (const part of partsAlong(localRay, geometry, target)) {
      if (3 * part < start || 3 * part >= end) continue;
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
    targetOf(object.geometry);
    object.raycast = quickRaycast;
  });
}
