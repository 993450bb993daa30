// three.js's own Raycaster is the reference.
import assert from "node:assert/strict";
import test from "node:test";

import { raycast, transformFromMatrix } from "nestbox";
import { accelerateRaycasts, modelFromObject, sourceOfPart } from "nestbox/three";
import * as three from "three";

import { Random, repeat } from "./support.mjs";

const random = new Random(3);

function place(object) {
  const { position, rotation, scale } = random.pose(1.5);
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w).normalize();
  object.scale.copy(scale);
  object.updateMatrix();
  return object;
}

function scene(sides) {
  const material = (i) => new three.MeshBasicMaterial({ side: sides[i % sides.length] });
  const knot = new three.TorusKnotGeometry(0.8, 0.25, 48, 8);
  const half = knot.toNonIndexed();
  half.setDrawRange(300, 900);
  const crowd = new three.InstancedMesh(new three.BoxGeometry(), material(0), 2);
  for (const i of [0, 1]) crowd.setMatrixAt(i, place(new three.Object3D()).matrix);
  const meshes = [
    new three.Mesh(knot, material(0)),
    new three.Mesh(half, material(1)),
    new three.Mesh(new three.BoxGeometry(), repeat(6, material)),
    crowd,
  ];
  const root = place(new three.Group()).add(place(new three.Group()).add(...meshes.map(place)));
  root.updateMatrixWorld();
  return root;
}

function raycasters(root) {
  const bounds = new three.Box3().setFromObject(root);
  const center = bounds.getCenter(new three.Vector3());
  return repeat(500, () => {
    const origin = center.clone().add(random.vector(-20, 20));
    return new three.Raycaster(
      origin,
      center.clone().add(random.vector(-2, 2)).sub(origin).normalize(),
    );
  });
}

test("a quicker Raycaster gives the same intersections, also after a change", () => {
  const root = scene([three.FrontSide, three.BackSide, three.DoubleSide]);
  const shots = raycasters(root);
  const shoot = () =>
    shots.map((shot) =>
      shot.intersectObject(root).map(({ object, ...rest }) => JSON.stringify([object.id, rest])),
    );
  const [knot] = root.children[0].children;
  const before = shoot();
  assert.ok(before.flat().length > 100);
  accelerateRaycasts(root);
  assert.notEqual(knot.raycast, three.Mesh.prototype.raycast);
  assert.deepEqual(shoot(), before);

  knot.geometry.scale(1, 0.5, 1);
  const after = shoot();
  assert.notDeepEqual(after, before);
  root.traverse((object) => delete object.raycast);
  assert.deepEqual(after, shoot());
});

test("no ray from afar slips between two triangles", () => {
  const floor = new three.Mesh(new three.PlaneGeometry(2, 2, 8, 8));
  const shots = repeat(500, () => {
    const origin = new three.Vector3(60, 50, 70).add(random.vector(-1, 1));
    const nearEdge = new three.Vector3(1e-7, 0.9, 0).multiply(random.vector(-1, 1));
    return new three.Raycaster(origin, nearEdge.sub(origin).normalize());
  });
  const shoot = () => shots.map((shot) => shot.intersectObject(floor).map((hit) => hit.faceIndex));
  const before = shoot();
  assert.equal(before.flat().length, shots.length);
  accelerateRaycasts(floor);
  assert.deepEqual(shoot(), before);

  floor.geometry = new three.BufferGeometry();
  assert.deepEqual(shoot().flat(), []);
});

test("a model of an object is hit where the object is", () => {
  const root = scene([three.DoubleSide]);
  const instance = modelFromObject(root, { hollow: true }).at(
    transformFromMatrix(root.matrixWorld.elements),
  );
  let hits = 0;
  for (const shot of raycasters(root)) {
    const [wanted] = shot.intersectObject(root);
    const hit = raycast(shot.ray, instance);
    assert.equal(hit !== null, wanted !== undefined);
    if (!hit) continue;
    ++hits;
    assert.ok(Math.abs(hit.t - wanted.distance) < 1e-3);
    const source = sourceOfPart(root, hit.part);
    assert.deepEqual(
      [source.object.id, source.faceIndex, source.instanceId],
      [wanted.object.id, wanted.faceIndex, wanted.instanceId],
    );
  }
  assert.ok(hits > 50);
});
