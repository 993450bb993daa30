// Checks that three.js finds the same meshes, materials and clips in a .glb after `bake --attach`.
//
//     node attached.mjs MODEL ATTACHED...
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import console from "node:console";
import { readFileSync } from "node:fs";
import process from "node:process";
import { isDeepStrictEqual } from "node:util";
import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Node cannot decode images, so a texture is named by its image's bytes. */
function undecodedTextures(parser) {
  const loadTexture = async (index) => {
    const { bufferView } = parser.json.images[parser.json.textures[index].source];
    const bytes = await parser.getDependency("bufferView", bufferView);
    return Object.assign(new Texture(), { name: Buffer.from(bytes).toString("base64") });
  };
  return { name: "undecoded_textures", loadTexture };
}

/** As plain data, without the ids that three.js draws at random. */
function withoutIds(value) {
  const id = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;
  return JSON.parse(JSON.stringify(value).replaceAll(id, ""));
}

async function contentsOf(path) {
  const bytes = new Uint8Array(readFileSync(path)).buffer;
  const { scene, animations } = await new GLTFLoader()
    .register(undecodedTextures)
    .parseAsync(bytes, "");
  scene.updateMatrixWorld(true);

  const contents = { meshes: [], materials: [], clips: animations.map(withoutIds), colliders: 0 };
  scene.traverse((object) => {
    if (object.userData.nestbox === "collider") {
      contents.colliders += 1;
    } else if (object.isMesh) {
      const { name, matrixWorld, geometry, skeleton, material } = object;
      const bones = skeleton?.bones.map((bone) => [bone.name, bone.matrixWorld]);
      const skin = [bones, skeleton?.boneInverses];
      contents.meshes.push(withoutIds([name, matrixWorld, geometry, skin]));
      contents.materials.push(withoutIds(material));
    }
  });
  return contents;
}

const [model, ...attached] = process.argv.slice(2);
const before = await contentsOf(model);
assert.ok(before.meshes.length > 0 && attached.length > 0);
for (const path of attached) {
  const after = await contentsOf(path);
  assert.ok(after.colliders > 0, `${path} has no colliders`);
  for (const kind of ["meshes", "materials", "clips"]) {
    assert.ok(isDeepStrictEqual(before[kind], after[kind]), `${path} has other ${kind}`);
  }
  console.log(`${path}: the same ${after.meshes.length} meshes and ${after.clips.length} clips`);
}
