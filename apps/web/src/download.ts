// Saves a collider in the format of an engine.
import type { IndexedMesh, Part } from "nestbox";
import { zipSync } from "three/addons/libs/fflate.module.js";

import { runJob } from "./jobs.js";
import { placedMesh, placedPart, type Placing } from "./placing.js";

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
  placing: Placing,
  mesh: IndexedMesh,
  parts: Part<IndexedMesh>[],
): Promise<void> {
  const unreal = format === "unreal";
  const name = `${stem}-collider.${unreal ? "glb" : format}`;
  const files = await runJob({
    verb: "export",
    name,
    parts: parts.map((part) => placedPart(part, placing)),
    options: { mesh: placedMesh(mesh, placing), unreal },
  });
  if (files?.size === 1) save(name, [...files.values()][0]);
  else if (files) save(`${stem}-collider.zip`, zipSync(Object.fromEntries(files)));
}
