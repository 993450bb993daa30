// Reads a dropped model with the loaders of three.js. No texture is loaded, and nothing is fetched.
import type { IndexedMesh } from "nestbox";
import { meshFromObject } from "nestbox/three";
import { Group, LoadingManager, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

export interface Source {
  mesh: IndexedMesh;
  /** As the file declares it, or else 1. */
  metersPerUnit: number;
}

type Reader = (file: File, beside: File[]) => Promise<Object3D>;

const draco = new DRACOLoader().setDecoderPath("draco/");

async function readGltf(file: File, beside: File[]): Promise<Object3D> {
  const urls = new Map(beside.map((other) => [other.name, URL.createObjectURL(other)]));
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith("data:")) return url;
    const name = decodeURIComponent(url).replace(/.*[/\\]/, "");
    const dropped = urls.get(name);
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

async function readObj(file: File): Promise<Object3D> {
  // The loader reads a comment as numbers, and takes all faces for lines if one line is among them.
  return new OBJLoader().parse((await file.text()).replace(/#.*|^[ \t]*[lp][ \t].*/gm, ""));
}

async function readStl(file: File): Promise<Object3D> {
  return new Mesh(new STLLoader().parse(await file.arrayBuffer()));
}

async function readFbx(file: File): Promise<Object3D> {
  return new FBXLoader(new LoadingManager().setURLModifier(() => "data:,")).parse(
    await file.arrayBuffer(),
    "",
  );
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
