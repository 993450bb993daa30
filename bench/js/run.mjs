// Nestbox beside three-mesh-bvh and Rapier in Node, on the same questions.
// usage: node bench/js/run.mjs MODEL.obj...
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import rapier from "@dimforge/rapier3d-simd-compat";
import { Model, overlaps, raycast, raycastBatch } from "nestbox";
import { accelerateRaycasts, meshFromObject } from "nestbox/three";
import * as three from "three";
import { acceleratedRaycast, MeshBVH, SAH } from "three-mesh-bvh";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

import { flat, Random, repeat } from "../../tests/js/support.mjs";

await rapier.init();
const random = new Random(1);
const unit = new three.Vector3(1, 1, 1);
const direction = () => new three.Vector3().copy(random.vector(-1, 1)).normalize();
const turn = () => new three.Quaternion(...Object.values(random.rotation())).normalize();

/** The model in a sphere of radius 1, for each library. All three take it as a bare surface. */
function load(path) {
  const text = readFileSync(path, "utf8").replace(/#.*|^(l|p|usemap) .*/gm, "");
  const { vertices, indices } = Model.fromMesh(meshFromObject(new OBJLoader().parse(text))).mesh();
  const geometry = new three.BufferGeometry()
    .setAttribute("position", new three.BufferAttribute(vertices, 3))
    .center();
  geometry.computeBoundingSphere();
  geometry.scale(...repeat(3, () => 1 / geometry.boundingSphere.radius));
  geometry.setIndex(new three.BufferAttribute(indices.slice(), 1));
  geometry.boundsTree = new MeshBVH(geometry, { strategy: SAH });

  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  const shape = rapier.ColliderDesc.trimesh(vertices, indices);
  const collider = world.createCollider(shape);
  const twin = world.createCollider(shape, world.createRigidBody(rapier.RigidBodyDesc.dynamic()));
  return {
    model: Model.fromMesh({ vertices, indices }, { hollow: true }),
    geometry,
    world,
    collider,
    twin,
  };
}

function rays({ model, geometry, collider }) {
  const questions = repeat(20_000, () => {
    const origin = direction().multiplyScalar(2);
    return new three.Ray(
      origin,
      new three.Vector3().copy(random.vector(-0.5, 0.5)).sub(origin).normalize(),
    );
  });
  const instance = model.at();
  const [origins, directions] = ["origin", "direction"].map(
    (name) => new Float64Array(flat(questions.map((ray) => ray[name]))),
  );
  const peers = {
    "three-mesh-bvh": () =>
      questions.map(
        (ray) => geometry.boundsTree.raycastFirst(ray, three.DoubleSide)?.distance ?? Infinity,
      ),
    Rapier: () =>
      questions.map(
        (ray) =>
          collider.castRayAndGetNormal(new rapier.Ray(ray.origin, ray.direction), 9, false)
            ?.timeOfImpact ?? Infinity,
      ),
  };

  const [ours, theirs] = [geometry.clone(), geometry].map(
    (shape) => new three.Mesh(shape, new three.MeshBasicMaterial({ side: three.DoubleSide })),
  );
  accelerateRaycasts(ours);
  theirs.raycast = acceleratedRaycast;
  const pick = (mesh) => () =>
    questions.map(
      (ray) =>
        new three.Raycaster(ray.origin, ray.direction).intersectObject(mesh)[0]?.distance ??
        Infinity,
    );
  return {
    ray: { Nestbox: () => questions.map((ray) => raycast(ray, instance)?.t ?? Infinity), ...peers },
    "ray, batch": { Nestbox: () => raycastBatch(origins, directions, instance).t, ...peers },
    Raycaster: { Nestbox: pick(ours), "three-mesh-bvh": pick(theirs) },
  };
}

function capsules({ model, geometry, collider }) {
  const [radius, half] = [0.05, 0.15];
  const questions = repeat(10_000, () => {
    const [center, rotation] = [new three.Vector3().copy(random.vector(-0.6, 0.6)), turn()];
    const axis = new three.Vector3(0, half, 0).applyQuaternion(rotation);
    return {
      center,
      rotation,
      capsule: { a: center.clone().sub(axis), b: center.clone().add(axis), radius },
    };
  });
  const instance = model.at();
  const shape = new rapier.Capsule(half, radius);
  const [segment, bounds] = [new three.Line3(), new three.Box3()];
  const callbacks = {
    intersectsBounds: (box) => box.intersectsBox(bounds),
    intersectsTriangle: (triangle) => triangle.closestPointToSegment(segment) <= radius,
  };
  const shapecast = ({ capsule: { a, b } }) => {
    segment.set(a, b);
    bounds.makeEmpty().expandByPoint(a).expandByPoint(b).expandByScalar(radius);
    return geometry.boundsTree.shapecast(callbacks);
  };
  return {
    capsule: {
      Nestbox: () => questions.map(({ capsule }) => overlaps(capsule, instance)),
      "three-mesh-bvh": () => questions.map(shapecast),
      Rapier: () =>
        questions.map(({ center, rotation }) => collider.intersectsShape(shape, center, rotation)),
    },
  };
}

function meshes({ model, geometry, world, collider, twin }) {
  const questions = repeat(200, () => ({
    position: direction().multiplyScalar(random.number(0.3, 1.3)),
    rotation: turn(),
  }));
  const instance = model.at();
  const matrix = new three.Matrix4();
  // A sensor is the one way to ask Rapier about two meshes without building one of them again.
  twin.setSensor(true);
  const sense = ({ position, rotation }) => {
    twin.parent().setTranslation(position, true);
    twin.parent().setRotation(rotation, true);
    world.step();
    return world.intersectionPair(collider, twin);
  };
  return {
    "two meshes": {
      Nestbox: () => questions.map((pose) => overlaps(model.at(pose), instance)),
      "three-mesh-bvh": () =>
        questions.map(({ position, rotation }) =>
          geometry.boundsTree.intersectsGeometry(
            geometry,
            matrix.compose(position, rotation, unit),
          ),
        ),
      Rapier: () => questions.map(sense),
    },
  };
}

/** The best of three, after a run that warms the compiler. */
function measure(run) {
  const answers = run();
  const times = repeat(3, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return { answers, microseconds: (1000 * Math.min(...times)) / answers.length };
}

const ratios = {};
for (const path of process.argv.slice(2)) {
  const subject = load(path);
  console.log(`${basename(path)}, ${subject.geometry.index.count / 3} triangles`);
  for (const [row, { Nestbox, ...peers }] of Object.entries({
    ...rays(subject),
    ...capsules(subject),
    ...meshes(subject),
  })) {
    const ours = measure(Nestbox);
    const cells = [`${ours.microseconds.toFixed(2)} µs`];
    let least = Infinity;
    for (const [peer, run] of Object.entries(peers)) {
      const { answers, microseconds } = measure(run);
      const differing = answers.filter(
        (answer, i) => answer !== ours.answers[i] && !(Math.abs(answer - ours.answers[i]) < 1e-3),
      ).length;
      // Rapier takes a gap of a few thousandths for a touch.
      if (differing > 0 && peer !== "Rapier") process.exitCode = 1;
      least = Math.min(least, microseconds / ours.microseconds);
      cells.push(
        `${(microseconds / ours.microseconds).toFixed(1)}× ${peer} (${differing} of ${answers.length} differ)`,
      );
    }
    (ratios[row] ??= []).push(least);
    console.log(`  ${row.padEnd(12)}${cells.join(", ")}`);
  }
}
console.log("The faster peer's time over ours:");
for (const [row, all] of Object.entries(ratios)) {
  const mean = Math.exp(all.reduce((sum, ratio) => sum + Math.log(ratio), 0) / all.length);
  console.log(
    `  ${row.padEnd(12)}${mean.toFixed(1)}× (geometric mean), ${Math.min(...all).toFixed(1)}× (least)`,
  );
}
