import { NestboxError } from "../errors.js";
import { putMesh, putParts } from "../structs.js";
import type { Mesh, Part } from "../types.js";
import { heap, wasm } from "./module.js";

export interface ExportOptions {
  /** The mesh that the parts stand for. A .glb shows it beside them. */
  mesh?: Mesh;
  /** Gives a .glb Unreal's UBX_, USP_, UCP_ and UCX_ meshes in place of OMI colliders. */
  unreal?: boolean;
}

// A folder in memory, which holds only what was just written.
wasm.FS.mkdir("/exports");
wasm.FS.chdir("/exports");

/**
 * The contents of a collider file, by name. Its ending picks the format: .json, .nbx, .obj, .glb,
 * .tscn, .urdf or .xml. A .urdf comes with a file for each hull.
 */
export function exportCollider(
  name: string,
  parts: readonly Part[],
  { mesh, unreal }: ExportOptions = {},
): Map<string, Uint8Array<ArrayBuffer>> {
  if (name.includes("/") || name.includes("\0")) {
    throw new NestboxError("invalid_input", "the name must be that of a file, with no folder");
  }
  heap.begin();
  const path = heap.copy("HEAPU8", new TextEncoder().encode(`${name}\0`));
  const visible = mesh ? putMesh(heap, mesh) : 0;
  const model = heap.checked((error) =>
    wasm._nestbox_model_from_parts(putParts(heap, parts), parts.length, error),
  );
  try {
    heap.checked((error) =>
      wasm._nestbox_js_write_collider(path, model, visible, unreal ? 1 : 0, error),
    );
  } finally {
    wasm._nestbox_model_destroy(model);
  }

  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const file of wasm.FS.readdir(".")) {
    if (file === "." || file === "..") continue;
    files.set(file, wasm.FS.readFile(file));
    wasm.FS.unlink(file);
  }
  return files;
}
