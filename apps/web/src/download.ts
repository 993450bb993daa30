// Saves a collider in the format of an engine.
import type { IndexedMesh, Part, Vec3 } from "nestbox";
import { zipSync } from "three/addons/libs/fflate.module.js";

import { runJob } from "./jobs.js";

function scaledMesh({ vertices, indices }: IndexedMesh, scale: number): IndexedMesh {
  return { vertices: vertices.map((coordinate) => coordinate * scale), indices };
}

function scaledPart(part: Part<IndexedMesh>, scale: number): Part<IndexedMesh> {
  const times = ({ x, y, z }: Vec3): Vec3 => ({ x: x * scale, y: y * scale, z: z * scale });
  if (part.kind === "hull") return { ...part, ...scaledMesh(part, scale) };
  if (part.kind === "box")
    return { ...part, center: times(part.center), halfSize: times(part.halfSize) };
  if (part.kind === "sphere")
    return { ...part, center: times(part.center), radius: part.radius * scale };
  return { ...part, a: times(part.a), b: times(part.b), radius: part.radius * scale };
}

function save(name: string, bytes: Uint8Array): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes.slice()]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** `format` is a file's ending, or "unreal". Several files come as one .zip. */
export async function download(
  stem: string,
  format: string,
  scale: number,
  mesh: IndexedMesh,
  parts: Part<IndexedMesh>[],
): Promise<void> {
  const unreal = format === "unreal";
  const name = `${stem}-collider.${unreal ? "glb" : format}`;
  const files = await runJob({
    verb: "export",
    name,
    parts: parts.map((part) => scaledPart(part, scale)),
    options: { mesh: scaledMesh(mesh, scale), unreal },
  });
  if (files?.size === 1) save(name, [...files.values()][0]);
  else if (files) save(`${stem}-collider.zip`, zipSync(Object.fromEntries(files)));
}
