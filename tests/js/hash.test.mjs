// The questions of tests/core/hash_test.cpp, asked through the package. It must give the same hash.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import * as nb from "nestbox";

import { cube, each, flat, plus, Random, repeat, rounded, torus, vec, zero } from "./support.mjs";

class Digest {
  hash = 0n;

  whole(...numbers) {
    for (const number of numbers)
      this.hash = new Random(this.hash ^ BigInt(number ?? nb.noPart)).bits();
  }
  real(...values) {
    const numbers = values.flatMap((value) => (typeof value === "number" ? value : flat([value])));
    this.whole(...new BigUint64Array(new Float64Array(numbers).buffer));
  }
  body(id) {
    this.whole(id % 2 ** 21, Math.floor(id / 2 ** 21));
  }
  add(answer) {
    if (typeof answer === "number") return this.body(answer);
    if ("x" in answer) this.real(answer);
    if ("a" in answer) this.whole(answer.a, answer.b);
    if ("distance" in answer) this.real(answer.distance, answer.onA, answer.onB);
    if ("depth" in answer) this.real(answer.depth, answer.point, answer.normal);
    if ("partA" in answer) this.whole(answer.partA, answer.partB);
    if ("t" in answer) {
      this.real(answer.t, answer.point, answer.normal);
      this.whole(answer.part, answer.moverPart, answer.startedInside);
      this.real(answer.u, answer.v);
    }
    if ("body" in answer) this.body(answer.body);
  }
  optional(answer) {
    this.whole(answer !== null);
    if (answer) this.add(answer);
  }
  list(answers, capacity) {
    this.whole(answers.length);
    for (const answer of answers.slice(0, capacity)) this.add(answer);
  }
  batch(hits) {
    const row = (numbers, i) => vec(...numbers.subarray(3 * i, 3 * i + 3));
    hits.t.forEach((t, i) => {
      const hit = {
        t,
        point: row(hits.points, i),
        normal: row(hits.normals, i),
        part: hits.parts[i],
        moverPart: hits.moverParts[i],
      };
      Object.assign(hit, {
        startedInside: hits.startedInside[i],
        u: hits.u[i],
        v: hits.v[i],
        body: hits.bodies[i],
      });
      this.optional(t === Infinity ? null : hit);
    });
  }
}

const digests = {};
const digest = (verb) => (digests[verb] ??= new Digest());
const random = new Random(1);
const primitiveCount = 4;
const kindCount = primitiveCount + 5;
let models, origin, onLattice;

const offset = (reach) =>
  onLattice ? random.latticeVector(-reach, reach) : random.vector(-reach, reach);
const pose = (reach) => (onLattice ? random.exactPose(reach, origin) : random.pose(reach, origin));
const motion = (turning) => ({ translation: offset(3), rotation: turning ? offset(2) : zero });

function makeModels() {
  const holed = torus();
  holed.indices.splice(3 * 40, 3 * 6);
  const soup = repeat(60, () => {
    const center = random.vector(-1, 1);
    return flat(repeat(3, () => plus(center, random.vector(-0.4, 0.4))));
  });
  const boxes = repeat(20, () => ({
    kind: "box",
    center: random.vector(-1, 1),
    halfSize: random.vector(0.05, 0.4),
    rotation: random.rotation(),
  }));
  const { Model } = nb;
  return [
    Model.fromMesh(torus()),
    Model.fromMesh(holed),
    Model.fromMesh({ vertices: soup.flat() }, { hollow: true }),
    Model.fromParts(boxes),
    Model.fromMesh(cube),
  ];
}

function shape(kind, reach = 2) {
  const at = pose(reach);
  const size = onLattice ? random.latticeVector(1, 2) : random.vector(0.1, 1.5);
  if (kind === 0) return at.position;
  if (kind === 1) return { center: at.position, radius: size.x };
  if (kind === 2) return { a: at.position, b: plus(at.position, offset(2)), radius: size.x / 2 };
  if (kind === 3) return { center: at.position, halfSize: size, rotation: at.rotation };
  return models[kind - primitiveCount].at(at);
}

function askOfOne(target) {
  const points = repeat(19, () => plus(origin, offset(2)));
  const vectors = repeat(19, () => offset(2));
  digest("contains").whole(nb.contains(target, points[0]));
  for (const step of [1, 2]) {
    const some = (all) => flat(all.filter((_, i) => i % step === 0));
    for (const batch of [new Float64Array(some(points)), new Float32Array(some(vectors))]) {
      const inside = nb.containsBatch(target, batch);
      digest("contains, batches").whole(
        inside.filter(Boolean).length,
        19,
        ...repeat(19, (i) => inside[i] ?? 0),
      );
    }
  }
  for (let count = 0; count < 4; ++count) {
    const [from, to] = [plus(origin, offset(4)), plus(origin, offset(1))];
    const ray = {
      origin: from,
      direction: rounded(each((axis) => to[axis] - from[axis])),
      maxT: random.oneIn(3) ? 0.9 : Infinity,
    };
    digest("raycast").optional(nb.raycast(ray, target));
    digest("raycast_any").whole(nb.raycastAny(ray, target));
    digest("raycast_all").list(nb.raycastAll(ray, target), 3);
  }
}

function askOfTwo(a, b) {
  digest("overlaps").whole(nb.overlaps(a, b));
  digest("overlapping_parts").list(nb.overlappingParts(a, b), 6);
  digest("closest").optional(nb.closest(a, b, random.oneIn(3) ? 0.5 : Infinity));
  digest("contact").optional(nb.contact(a, b));
  digest("contacts").list(nb.contacts(a, b, 0.1), 3);
  digest("push_out").optional(nb.pushOut(a, b));
  for (const turning of [false, true]) {
    const [ofA, ofB] = [motion(turning), random.oneIn(2) ? motion(turning) : {}];
    digest(turning ? "turning sweep" : "straight sweep").optional(nb.sweep(a, ofA, b, ofB));
  }
}

function addBody(world, kind) {
  const at = pose(6);
  const options = { layers: random.oneIn(4) ? 2 : 1 };
  if (kind >= primitiveCount) return world.add(models[kind - primitiveCount], at, options);
  if (kind === 3) return world.add({ center: zero, halfSize: vec(1, 0.5, 0.25) }, at, options);
  const even = { ...at, scale: each(() => at.scale.x) };
  if (kind === 2)
    return world.add({ a: vec(-1, 0, 0), b: vec(1, 0, 0), radius: 0.5 }, even, options);
  return world.add({ center: zero, radius: 0.5 * kind }, even, options);
}

function askOfFrame(world) {
  const filter = { layers: random.oneIn(2) ? 1 : ~0 };
  const rays = repeat(64, () => ({
    origin: plus(origin, offset(8)),
    direction: offset(2),
    maxT: random.oneIn(4) ? Infinity : 1,
  }));
  for (const ray of rays) {
    digest("World::raycast").optional(world.raycast(ray, filter));
    digest("World::raycast_any").whole(world.raycastAny(ray, filter));
    digest("World::raycast_all").list(world.raycastAll(ray, filter), 3);
  }
  const column = (name) => rays.map((ray) => ray[name]);
  digest("World::raycast, batches").batch(
    world.raycastBatch(flat(column("origin")), flat(column("direction")), column("maxT"), filter),
  );

  const [movers, motions] = [[], []];
  for (let kind = 0; kind < kindCount; ++kind) {
    const [mover, step] = [shape(kind, 8), motion(random.oneIn(3))];
    movers.push(mover);
    motions.push(step.translation, step.rotation);
    digest("World::overlaps").list(world.overlaps(mover, filter), 3);
    digest("World::closest").optional(world.closest(mover, 1, filter));
    digest("World::contacts").list(world.contacts(mover, 0.1, filter), 3);
    digest("World::push_out").optional(world.pushOut(mover, filter));
    digest("World::sweep").optional(world.sweep(mover, step, filter));
  }
  digest("World::sweep, batches").batch(world.sweepBatch(movers, flat(motions), filter));
}

function askOfWorld() {
  const world = new nb.World();
  const bodies = repeat(5 * kindCount, (i) => addBody(world, i % kindCount));
  for (let frame = 0; frame < 3; ++frame) {
    const { touching, began, ended } = world.detect();
    const detect = digest("World::detect");
    detect.whole(ended.length);
    for (const pairs of [touching, began, ended]) {
      detect.whole(pairs.length);
      for (const body of pairs.flatMap(({ a, b }) => [a, b])) detect.body(body);
    }
    askOfFrame(world);
    for (const body of bodies) {
      const step = motion(random.oneIn(4));
      world.move(body, nb.advance(world.transform(body), step, 0.5));
      if (random.oneIn(3)) world.setMotion(body, step);
    }
    world.remove(bodies[frame]);
    bodies[frame] = addBody(world, kindCount - 1 - frame);
  }
}

test("all answers have the hash that the C++ tests pin", () => {
  models = makeModels();
  for (let round = 0; round < 8; ++round) {
    onLattice = round % 4 === 3;
    origin = round % 3 === 2 ? random.farPosition() : zero;
    for (let a = 0; a < kindCount; ++a) {
      for (let b = 0; b < kindCount; ++b) {
        const [first, second] = [shape(a), shape(b)];
        askOfOne(first);
        askOfTwo(first, second);
      }
    }
    if (round >= 2 && round < 5) askOfWorld();
  }

  const verbs = Object.keys(digests).sort();
  const all = new Digest();
  all.whole(...verbs.map((verb) => digests[verb].hash));
  const source = readFileSync(`${process.env.NESTBOX_SOURCE_DIR}/tests/core/hash_test.cpp`, "utf8");
  const byVerb = verbs.map((verb) => `${digests[verb].hash.toString(16)} ${verb}`).join("\n");
  assert.equal(all.hash, BigInt(source.match(/pinned_hash = (0x\w+)/)[1]), byVerb);
});
