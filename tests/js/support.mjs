// The seeded inputs of tests/support, draw for draw and rounded to float at the same steps.
const f = Math.fround;

export const vec = (x, y, z) => ({ x, y, z });
export const each = (make) => vec(make("x"), make("y"), make("z"));
export const plus = (a, b) => each((axis) => a[axis] + b[axis]);
export const rounded = (v) => each((axis) => f(v[axis]));
export const times = (v, factor) => each((axis) => f(v[axis] * factor));
export const flat = (vectors) => vectors.flatMap(({ x, y, z }) => [x, y, z]);
export const repeat = (length, make) => Array.from({ length }, (_, i) => make(i));
export const zero = vec(0, 0, 0);

export class Random {
  constructor(seed) {
    this.state = BigInt(seed);
  }
  bits() {
    let z = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }
  integer = (low, high) => low + Number(this.bits() % BigInt(high - low + 1));
  oneIn = (count) => this.integer(1, count) === 1;
  number = (low, high) =>
    f(f(low) + f(f(f(high) - f(low)) * Number(this.bits() >> 40n) * 2 ** -24));
  sign = () => (this.oneIn(2) ? -1 : 1);
  vector = (low, high) => each(() => this.number(low, high));
  latticeVector = (low, high) => each(() => this.integer(low, high));
  farPosition = () => plus(this.vector(-1e9, 1e9), this.vector(-1, 1));
  rotation = () => ({ ...this.vector(-1, 1), w: this.number(-1, 1) });

  quarterTurns() {
    for (;;) {
      const q = { ...this.latticeVector(-1, 1), w: this.integer(-1, 1) };
      const used = Object.values(q).filter(Boolean).length;
      if (used !== 0 && used !== 3) return q;
    }
  }
  pose(reach, around = zero) {
    const pose = {
      position: plus(around, this.vector(-reach, reach)),
      rotation: this.rotation(),
      scale: vec(1, 1, 1),
    };
    if (this.oneIn(6)) pose.rotation = this.quarterTurns();
    if (!this.oneIn(6))
      pose.scale = each(() => 2 ** this.integer(-1, 0) * this.number(1, 2) * this.sign());
    if (this.oneIn(6)) pose.scale = each(() => pose.scale.x);
    return pose;
  }
  exactPose(reach, around) {
    const size = this.latticeVector(1, 2);
    return {
      position: plus(around, this.latticeVector(-reach, reach)),
      rotation: this.quarterTurns(),
      scale: each((axis) => size[axis] * this.sign()),
    };
  }
}

/** From -1 to 1. Triangles 0 and 1 face -x, and the next pairs +x, -y, +y, -z and +z. */
export const cube = {
  vertices: repeat(8, (i) => [1, 2, 4].map((bit) => (i & bit ? 1 : -1))).flat(),
  indices: [..."046062137175015054267273023031457476"].map(Number),
};

/** Its circles are squares pushed outward, since sines differ between libraries. */
export function torus(steps = 12) {
  const around = (turns) => {
    const x = f(Math.abs(f(4 * turns - 2)) - 1);
    const y = f(turns < 0.5 ? 1 - Math.abs(x) : Math.abs(x) - 1);
    return times(vec(x, y, 0), f(1 / f(Math.sqrt(f(f(x * x) + f(y * y))))));
  };
  const mesh = { vertices: [], indices: [] };
  const row = steps + 1;
  for (let v = 0; v <= steps; ++v) {
    for (let u = 0; u <= steps; ++u) {
      const tube = times(around(f(v / steps)), 0.5);
      mesh.vertices.push(
        ...flat([plus(times(around(f(u / steps)), f(1 + tube.x)), vec(0, 0, tube.y))]),
      );
      const corner = v * row + u;
      if (u < steps && v < steps)
        mesh.indices.push(
          corner,
          corner + 1,
          corner + row + 1,
          corner,
          corner + row + 1,
          corner + row,
        );
    }
  }
  return mesh;
}
