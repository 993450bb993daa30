// The plain values that go in and come out. three.js's Vector3, Quaternion, Ray and Sphere fit.

/** A position, direction or size. Positions in the world keep all the digits of a number. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, of any length but zero. */
export interface Quat extends Vec3 {
  w: number;
}

/** Scale, then rotate, then move. */
export interface Transform {
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** A steady movement over t from 0 to 1. */
export interface Motion {
  translation: Vec3;
  /** A world axis times radians, about the shape's position or center. */
  rotation: Vec3;
}

/** The points origin + t * direction, for t from 0 to maxT, which is Infinity by default. */
export interface Ray {
  origin: Vec3;
  direction: Vec3;
  maxT?: number;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

/** All points within `radius` of the segment from `a` to `b`. */
export interface Capsule {
  a: Vec3;
  b: Vec3;
  radius: number;
}

export interface Box {
  center: Vec3;
  halfSize: Vec3;
  rotation?: Quat;
}

/** A typed array, or a plain one. */
export type Numbers = ArrayLike<number>;

export interface Mesh {
  /** x, y and z for each vertex. */
  vertices: Numbers;
  /** Three for each triangle. Without them, each three vertices are a triangle. */
  indices?: Numbers;
}

export interface IndexedMesh extends Mesh {
  vertices: Float32Array;
  indices: Uint32Array;
}

export interface MeshOptions {
  /** Makes the mesh a bare surface with no inside: for rooms and terrain. */
  hollow?: boolean;
  /** Hollow, and nothing hits it from behind. */
  oneSided?: boolean;
}

/** A solid, convex piece of a model. A cylinder is flat at `a` and `b`, and a hull is closed. */
export type Part<Hull extends Mesh = Mesh> =
  | ({ kind: "box" } & Box)
  | ({ kind: "sphere" } & Sphere)
  | ({ kind: "capsule" | "cylinder" } & Capsule)
  | ({ kind: "hull" } & Hull);

export type PartKind = Part["kind"];
