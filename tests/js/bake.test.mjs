import assert from "node:assert/strict";
import test from "node:test";

import { containsBatch, Model } from "nestbox";
import { bakeParts, convexHull, exportCollider, fitBox, scoreParts } from "nestbox/bake";

import { cube, torus } from "./support.mjs";

const mesh = torus();
const parts = bakeParts(mesh, { shapes: ["hull", "capsule"], maxParts: 4 });

test("a bake covers every vertex, and its score finds a part that is taken away", () => {
  assert.ok(parts.length > 1 && parts.length <= 4);
  assert.ok(containsBatch(Model.fromParts(parts).at(), mesh.vertices).every(Boolean));
  const score = scoreParts(mesh, parts);
  assert.deepEqual([score.coverage, score.hole], [1, null]);
  assert.ok(score.phantomHits > 0 && score.phantomHits < 0.3 && score.slack > 0);
  assert.ok(scoreParts(mesh, parts.slice(1)).hole.triangle < mesh.indices.length / 3);
});

test("progress rises to 1, and can cancel or throw", () => {
  const shares = [];
  bakeParts(mesh, { maxParts: 2, progress: (done) => shares.push(done) });
  assert.deepEqual(
    shares,
    [...shares].sort((a, b) => a - b),
  );
  assert.equal(shares.at(-1), 1);
  assert.throws(() => bakeParts(mesh, { progress: () => false }), { code: "canceled" });
  assert.throws(() => bakeParts(mesh, { progress: () => assert.fail("mine") }), /mine/);
  assert.throws(() => bakeParts(mesh, { shapes: ["cone"] }), /not cone/);
});

test("a box and a hull fit points, flat ones too", () => {
  for (const size of Object.values(fitBox(cube.vertices).halfSize))
    assert.ok(Math.abs(size - 1) < 1e-4);
  assert.equal(convexHull([...cube.vertices, 0, 0, 0]).vertices.length, 24);
  assert.ok(Math.min(...Object.values(fitBox(cube.vertices.slice(0, 12)).halfSize)) < 1e-4);
});

test("exports hold the parts", () => {
  const only = (name, options) => exportCollider(name, parts, options).get(name);
  assert.equal(JSON.parse(new TextDecoder().decode(only("a.json"))).parts.length, parts.length);
  assert.equal(Model.fromBytes(only("a.nbx")).parts().length, parts.length);
  assert.ok(only("a.glb", { mesh }).length > only("a.glb").length);
  assert.equal(
    exportCollider("a.urdf", parts).size,
    1 + parts.filter(({ kind }) => kind === "hull").length,
  );
  assert.throws(() => only("a.exe"), { name: "NestboxError" });
});
