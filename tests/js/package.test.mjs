// What the hash does not ask: the README, memory, bad arguments, filters, characters and bones.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";

import * as nb from "nestbox";

import { cube, flat, Random, repeat, torus, vec, zero } from "./support.mjs";

const { AnimatedModel, Model, World } = nb;
const alongX = { origin: vec(-5, 0.25, 0.5), direction: vec(1, 0, 0) };
const near = (actual, wanted) =>
  assert.ok(Math.abs(actual - wanted) < 0.01, `${actual} is not ${wanted}`);
const moved = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

test("each example of the README prints what its comments say", () => {
  const examples = [
    ...readFileSync("node_modules/nestbox/README.md", "utf8").matchAll(/```js\n(.*?)```/gs),
  ];
  assert.ok(examples.length >= 4);
  for (const [, input] of examples) {
    const promised = [...input.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(
      ([, line]) => `${line}\n`,
    );
    assert.equal(
      execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }),
      promised.join(""),
    );
  }
});

test("all that the main entry loads is under 400 KB gzipped", (t) => {
  const folders = ["node_modules/nestbox/dist", "node_modules/nestbox/dist/query"];
  const scripts = folders
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith(".js"));
  const size = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size > 50_000 && size < 400_000, `${size} bytes`);
});

test("a disposed model throws, and a body made from it lives on", () => {
  const model = Model.fromMesh(cube);
  const instance = model.at();
  const world = new World();
  const body = world.add(model);
  model.dispose();
  model.dispose();
  assert.throws(() => nb.raycast(alongX, instance), /disposed/);
  assert.throws(() => model.bound(), /disposed/);
  assert.equal(world.raycast(alongX).body, body);

  const shape = world.shape(body);
  assert.equal(nb.raycast(alongX, shape).t, 4);
  world.remove(body);
  assert.equal(nb.raycast(alongX, shape), null);
  world[Symbol.dispose]();
  assert.throws(() => world.size, /disposed/);
});

test("memory is used again, after dispose and after the garbage collector", async () => {
  const { wasm } = await import("./node_modules/nestbox/dist/query/module.js");
  const mesh = torus(60);
  const forgetSome = async () => {
    for (let i = 0; i < 10; ++i) Model.fromMesh(mesh);
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  };
  for (let round = 0; round < 3; ++round) await forgetSome();
  const size = wasm.HEAPU8.length;
  for (let i = 0; i < 100; ++i) Model.fromMesh(mesh).dispose();
  for (let round = 0; round < 10; ++round) await forgetSome();
  assert.equal(wasm.HEAPU8.length, size);
});

test("bad arguments throw, and name the cause", () => {
  const model = Model.fromMesh(cube);
  assert.throws(() => Model.fromMesh({ vertices: [0, 0, 0, 1] }), /multiple of 3/);
  assert.throws(() => Model.fromMesh({ vertices: [[0, 0, 0]] }), /flat array/);
  assert.throws(() => Model.fromMesh({ ...cube, indices: [0, 1, -1] }), RangeError);
  assert.throws(() => Model.fromMesh({ ...cube, indices: [0, 1, 8] }), {
    name: "NestboxError",
    code: "invalid_input",
  });
  assert.throws(() => Model.fromBytes(model.toBytes().subarray(0, 40)), nb.NestboxError);
  assert.throws(() => nb.raycast(alongX, model), /model\.at\(\)/);
  assert.throws(() => nb.raycast({ ...alongX, origin: [0, 0, 0] }, model.at()), /a vector/);
  assert.throws(() => model.at(vec(1, 2, 3)), /a transform/);
  const halfTurn = { x: 0, y: 1, z: 0, w: 0 };
  assert.throws(() => model.at({ position: zero, quaternion: halfTurn }), /a transform/);
  assert.throws(() => model.at({ translation: zero }), /a transform/);
  assert.throws(() => nb.advance({}, { position: zero }, 1), /a motion/);
  assert.throws(() => nb.advance({}, { rotation: halfTurn }, 1), /axis times radians/);
  assert.throws(() => new World().add(model.at()), /the model itself/);
  assert.throws(
    () => nb.raycastBatch([0, 0, 0], [1, 0, 0, 1, 0, 0], model.at()),
    /directions must have 3/,
  );
  assert.throws(() => new World().remove(undefined), /id of a body/);
  assert.equal(nb.isValid({ center: zero, radius: NaN }), false);
  assert.equal(nb.raycast(alongX, model.at()).t, 4);
});

test("an option that is undefined stays as it is", () => {
  const world = new World();
  const body = world.add({ center: zero, radius: 1 }, {}, { layers: 4, collidesWith: 2 });
  world.setOptions(body, { layers: undefined, group: 7 });
  assert.deepEqual(world.options(body), { layers: 4, collidesWith: 2, group: 7 });
});

test("a model gives back what it was made of, also through bytes", () => {
  const parts = [
    { kind: "sphere", center: vec(1, 2, 3), radius: 0.5 },
    { kind: "capsule", a: zero, b: vec(0, 1, 0), radius: 0.25 },
    { kind: "cylinder", a: vec(4, 0, 0), b: vec(4, 0, 2), radius: 1 },
    { kind: "box", center: vec(0, 0, 9), halfSize: vec(1, 2, 3), rotation: { ...zero, w: 1 } },
  ];
  const again = Model.fromBytes(
    Model.fromParts([...parts, { kind: "hull", ...cube }]).toBytes(),
  ).parts();
  assert.deepEqual(again.slice(0, 4), parts);
  assert.equal(again[4].vertices.length, 24);
  assert.deepEqual(flat(Model.fromMesh(cube).triangle(0)), [-1, -1, -1, -1, -1, 1, -1, 1, 1]);
  assert.equal(Model.fromMesh(cube).mesh().indices.length, 36);
  assert.equal(
    nb.raycast(
      { origin: vec(0.5, 9, 0.25), direction: vec(0, -1, 0) },
      Model.fromHeights([2, 2, 2, 2], 2).at(),
    ).t,
    7,
  );
});

test("a batch that makes the memory grow agrees with single rays", () => {
  const random = new Random(2);
  const instance = Model.fromMesh(torus()).at(random.pose(0.5));
  const rays = repeat(997, () => ({
    origin: random.vector(-3, 3),
    direction: random.vector(-1, 1),
  }));
  const tiled = (name) => {
    const once = flat(rays.map((ray) => ray[name]));
    return new Float32Array(300 * once.length).map((_, i) => once[i % once.length]);
  };
  const hits = nb.raycastBatch(tiled("origin"), tiled("direction"), instance);
  const single = rays.map((ray) => nb.raycast(ray, instance)?.t ?? Infinity);
  assert.ok(hits.count > 0 && hits.t.every((t, i) => t === single[i % 997]));
});

test("a ray goes through, bounces, and passes a one-sided face from behind", () => {
  const instance = Model.fromMesh(cube).at();
  assert.deepEqual(
    nb.raycastThrough(alongX, instance).map((passage) => [passage.in.t, passage.out.t]),
    [[4, 6]],
  );
  const back = nb.rayFrom(alongX, nb.raycast(alongX, instance), instance, vec(-1, 1, 0));
  near(back.origin.x, -1);
  assert.equal(nb.raycast(back, instance), null);
  const fromInside = { ...alongX, origin: zero };
  assert.equal(nb.raycast(fromInside, Model.fromMesh(cube, { hollow: true }).at()).t, 1);
  assert.equal(nb.raycast(fromInside, Model.fromMesh(cube, { oneSided: true }).at()), null);
});

function rowOfCubes(count) {
  const world = new World();
  const model = Model.fromMesh(cube);
  return [
    world,
    repeat(count, (i) => world.add(model, { position: vec(4 * i, 0, 0) }, { group: i + 1 })),
  ];
}

test("a world lists, pierces, clones and changes its bodies", () => {
  const [world, bodies] = rowOfCubes(200);
  assert.deepEqual(world.bodies(), bodies);
  assert.deepEqual(
    world.raycastThrough(alongX).map((passage) => [passage.body, passage.out.t]),
    bodies.map((body, i) => [body, 6 + 4 * i]),
  );
  assert.equal(
    world.sweepAll({ center: alongX.origin, radius: 0.5 }, { translation: vec(9, 0, 0) }).length,
    2,
  );
  assert.equal(world.raycast(world.rayFrom(alongX, world.raycast(alongX), vec(-1, 0, 0))), null);

  const copy = world.clone();
  world.moveBatch(bodies.slice(0, 2), [0, 9, 0, 0, 10, 0]);
  assert.deepEqual(world.detect().began, [{ a: bodies[0], b: bodies[1] }]);
  assert.deepEqual(world.candidatePairs(), [{ a: bodies[0], b: bodies[1] }]);
  assert.ok(world.setOptions(bodies[1], { group: 1 }));
  assert.deepEqual(world.options(bodies[1]), { layers: 1, collidesWith: 2 ** 32 - 1, group: 1 });
  assert.equal(world.detect().ended.length, 1);

  assert.ok(copy.setShape(bodies[0], { center: vec(0, 0.25, 0.5), radius: 2 }));
  assert.equal(copy.raycast(alongX).t, 3);
  assert.ok(copy.setNextPose(bodies[1], { position: vec(4, 2, 0) }));
  assert.deepEqual(copy.motion(bodies[1]).translation, vec(0, 2, 0));
});

test("a filter may query and throw, but not change the world", () => {
  const [world, bodies] = rowOfCubes(3);
  assert.equal(world.raycast(alongX, { ignore: bodies[0] }).body, bodies[1]);
  assert.equal(world.raycast(alongX, { ignoreGroup: 1 }).body, bodies[1]);
  const accept = (body) =>
    world.closest(vec(9, 5, 0), Infinity, { accept: (other) => other !== bodies[0] }).body === body;
  assert.equal(world.raycast(alongX, { accept }).t, 12);
  assert.throws(
    () => world.raycast(alongX, { accept: (body) => world.remove(body) }),
    /during a callback/,
  );
  assert.throws(
    () => world.raycast(alongX, { accept: () => world.dispose() }),
    /during a callback/,
  );
  assert.equal(world.raycast(alongX).t, 4);
});

test("a character climbs a step that is within its limit", () => {
  const world = new World();
  world.add({ center: vec(0, -1, 0), halfSize: vec(9, 1, 9) });
  const step = world.add({ center: vec(5, 0, 0), halfSize: vec(4, 0.3, 9) });
  const walk = (stepHeight) => {
    let [x, y, ground] = [0, 0, null];
    for (let frame = 0; frame < 30; ++frame) {
      const slide = world.slide(
        { a: vec(x, y + 0.3, 0), b: vec(x, y + 1.5, 0), radius: 0.3 },
        vec(0.1, -0.02, 0),
        { stepHeight },
      );
      [x, y, ground] = [x + slide.moved.x, y + slide.moved.y, slide.ground];
    }
    return { x, y, ground };
  };
  near(walk(0.35).y, 0.3);
  assert.equal(walk(0.35).ground.body, step);
  near(walk(0.1).x, 0.7);
});

test("bones and vertices move a model, alone and as a body", () => {
  const ball = { kind: "sphere", center: vec(0, 0.25, 0.5), radius: 1 };
  const rig = AnimatedModel.fromParts([ball, ball], [1, 0]);
  const still = rig.clone();
  const instance = rig.at();
  assert.ok(rig.setBones([...moved(-2, 0, 0), ...moved(0, 9, 0)]));
  assert.equal(rig.setBones(moved(0, 0, 0)), false);
  assert.deepEqual(
    [
      nb.raycast(alongX, instance).part,
      nb.raycast(alongX, instance).t,
      nb.raycast(alongX, still.at()).t,
    ],
    [1, 2, 4],
  );

  const jelly = AnimatedModel.fromMesh(cube);
  assert.ok(jelly.setVertices(cube.vertices.map((x) => 2 * x)));
  assert.equal(nb.raycast(alongX, jelly.at()).t, 3);

  const world = new World();
  const body = world.add(rig);
  assert.ok(world.setBones(body, [...moved(3, 0, 0), ...moved(0, 9, 0)]));
  assert.equal(world.raycast(alongX).t, 7);
  assert.ok(world.setShape(body, jelly) && world.setVertices(body, cube.vertices));
  assert.equal(world.raycast(alongX).t, 4);
});
