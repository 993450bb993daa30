// Checks that read_scene poses glTF files as three.js does, at random times of every clip.
//
//     node poses.mjs PRINT_POSES MODEL...
import { execFileSync } from "node:child_process";
import console from "node:console";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { AnimationMixer, Box3, LoopOnce, MathUtils, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const TIMES_PER_CLIP = 3;
// As a share of the posed model's size. three.js keeps rotations in floats, and does not
// normalize them.
const TOLERANCE = 1e-4;

/** Loads a model without its textures, and takes its buffers from beside it. */
function load(path) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const loadChunk = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index];
      if (uri === undefined) return loadChunk(index);
      if (uri.startsWith("data:")) return (await globalThis.fetch(uri)).arrayBuffer();
      return new Uint8Array(readFileSync(join(dirname(path), decodeURIComponent(uri)))).buffer;
    };
    return { name: "without_textures", loadTexture: async () => null };
  });
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

function cornersAt(scene, clip, time) {
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).setLoop(LoopOnce).play();
  mixer.setTime(time);
  scene.updateMatrixWorld(true);

  const corners = [];
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    const vertices = Array.from({ length: attributes.position.count }, (_, i) =>
      mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld),
    );
    for (const i of index ? index.array : vertices.keys()) corners.push(vertices[i]);
  });
  mixer.stopAllAction();
  return corners;
}

/** The greatest distance between matching corners. Nestbox rewinds a mirrored triangle. */
function difference(expected, numbers) {
  if (numbers.length !== 3 * expected.length) return Infinity;
  const corner = new Vector3();
  const apart = (i, j) => corner.fromArray(numbers, 3 * j).distanceTo(expected[i]);
  let worst = 0;
  for (let i = 0; i < expected.length; i += 3) {
    const straight = Math.max(apart(i, i), apart(i + 2, i + 2));
    const rewound = Math.max(apart(i, i + 2), apart(i + 2, i));
    worst = Math.max(worst, apart(i + 1, i + 1), Math.min(straight, rewound));
  }
  return worst && worst / new Box3().setFromPoints(expected).getSize(corner).length();
}

async function check(program, path) {
  const { scene, animations } = await load(path);
  const poses = animations.flatMap((clip, number) =>
    Array.from({ length: TIMES_PER_CLIP }, () => [
      number,
      Math.fround(MathUtils.seededRandom() * clip.duration),
    ]),
  );
  const output = execFileSync(program, [path, ...poses.flat()], { maxBuffer: Infinity });
  const numbers = new Float32Array(new Uint8Array(output).buffer);
  const size = numbers.length / poses.length;

  let worst = 0;
  for (const [i, [clip, time]] of poses.entries()) {
    const expected = cornersAt(scene, animations[clip], time);
    const error = difference(expected, numbers.subarray(i * size, (i + 1) * size));
    if (!(error <= TOLERANCE)) console.log(`${path}: clip ${clip} at ${time} s is off by ${error}`);
    worst = Math.max(worst, error);
  }
  console.log(
    `${path}: ${poses.length} poses, off by at most ${worst.toExponential(1)} of its size`,
  );
  return poses.length > 0 && worst <= TOLERANCE;
}

const [program, ...paths] = process.argv.slice(2);
if (paths.length === 0) throw new Error("usage: node poses.mjs PRINT_POSES MODEL...");
MathUtils.seededRandom(1);
for (const path of paths) {
  if (!(await check(program, path))) process.exitCode = 1;
}
