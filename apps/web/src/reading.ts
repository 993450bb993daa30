// Reads a dropped model. No texture is loaded, and nothing is fetched.
import type { IndexedMesh } from "nestbox";
import { meshFromObject } from "nestbox/three";
import { Group, LoadingManager, Matrix4, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

import { meshGeometry } from "./geometry.js";
import { parseAsciiStl, parseObj } from "./text-meshes.js";

export interface Source {
  mesh: IndexedMesh;
  /** As the file declares it, or else 1. */
  metersPerUnit: number;
}

type Reader = (file: File, beside: File[]) => Promise<Object3D>;

const draco = new DRACOLoader().setDecoderPath("draco/");

async function readGltf(file: File, beside: File[]): Promise<Object3D> {
  // macOS gives names with their accents apart.
  const urls = new Map(beside.map((other) => [other.name.normalize(), URL.createObjectURL(other)]));
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith("data:")) return url;
    const name = decodeURIComponent(url).replace(/.*[/\\]/, "");
    const dropped = urls.get(name.normalize());
    if (!dropped) throw new Error(`it needs ${name}, so choose both files together`);
    return dropped;
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({
    name: "no textures",
    loadMaterial: async () => new MeshBasicMaterial(),
  }));
  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
    if (!scene) throw new Error("it has no scene");
    // `nestbox bake --attach` marks the colliders that it adds.
    const colliders: Object3D[] = [];
    scene.traverse((node) => node.userData.nestbox === "collider" && colliders.push(node));
    for (const node of colliders) node.removeFromParent();
    return scene;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

/** Unlike Blob.text(), this heeds a byte-order mark in every browser. */
function textOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}

async function readObj(file: File): Promise<Object3D> {
  return new Mesh(meshGeometry(parseObj(await textOf(file))));
}

async function readStl(file: File): Promise<Object3D> {
  const [headerSize, facetSize] = [84, 50];
  // Many binary files begin with "solid" too, but their count has a zero byte.
  if (!(await textOf(file.slice(0, headerSize))).includes("\0"))
    return new Mesh(meshGeometry(parseAsciiStl(await textOf(file))));

  const bytes = await file.arrayBuffer();
  const stated = new DataView(bytes).getUint32(headerSize - 4, true);
  const held = Math.floor((file.size - headerSize) / facetSize);
  const size = headerSize + facetSize * stated;
  const isPadded = held > stated && new Set(new Uint8Array(bytes, size)).size === 1;
  if (held !== stated && !isPadded)
    throw new Error(`its header claims ${stated} triangles, but it holds ${held}`);
  return new Mesh(new STLLoader().parse(bytes.slice(0, size)));
}

async function readFbx(file: File): Promise<Object3D> {
  const loader = new FBXLoader(new LoadingManager().setURLModifier(() => "data:,"));
  const root = loader.parse(await file.arrayBuffer(), "");
  const stated = root.matrix.clone();
  root.updateMatrix();
  if (root.matrix.equals(stated)) return root;
  // The loader turns z up to y up in place of the root's own rotation, and not after it.
  stated.premultiply(new Matrix4().makeRotationX(-Math.PI / 2));
  stated.decompose(root.position, root.quaternion, root.scale);
  return root;
}

const readers = new Map<string, Reader>([
  ["glb", readGltf],
  ["gltf", readGltf],
  ["obj", readObj],
  ["stl", readStl],
  ["fbx", readFbx],
]);

export function readerFor({ name }: File): Reader | undefined {
  return readers.get(name.replace(/.*\./, "").toLowerCase());
}

/** `beside` holds the buffers of a .gltf. */
export async function readModel(file: File, beside: File[]): Promise<Source> {
  const read = readerFor(file);
  if (!read) throw new Error("only .glb, .gltf, .obj, .stl and .fbx files can be read here");
  if (file.size === 0) throw new Error("it is empty");
  const object = await read(file, beside).catch((error: unknown) => {
    // The loaders run off the end of a damaged file, and say so in their own terms.
    const isOverrun =
      error instanceof RangeError || error instanceof TypeError || error instanceof SyntaxError;
    throw isOverrun ? new Error(`it is damaged or cut short (${error.message})`) : error;
  });
  const mesh = meshFromObject(new Group().add(object));
  if (mesh.indices.length === 0) throw new Error("it has no triangles");
  const centimeters: unknown = object.userData.unitScaleFactor;
  return {
    mesh,
    metersPerUnit: typeof centimeters === "number" && centimeters > 0 ? centimeters / 100 : 1,
  };
}
