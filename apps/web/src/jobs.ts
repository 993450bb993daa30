// Runs the bake module off the page's thread. Each job has its own worker, so ending that cancels it.
import type { ExportOptions, IndexedMesh, Part, PartOptions, Score } from "nestbox/bake";

export interface Baked {
  parts: Part<IndexedMesh>[];
  score: Score;
}

export type Job =
  | { verb: "bake"; mesh: IndexedMesh; options: Omit<PartOptions, "progress"> }
  | { verb: "export"; name: string; parts: Part<IndexedMesh>[]; options: ExportOptions };

export interface Results {
  bake: Baked;
  export: Map<string, Uint8Array<ArrayBuffer>>;
}

export type Report<Result> = { done: number } | { result: Result } | { error: string };

/** Gives null if the signal stops it first. */
export function runJob<J extends Job>(
  job: J,
  signal?: AbortSignal,
  progress?: (done: number) => void,
): Promise<Results[J["verb"]] | null> {
  const worker = new Worker("worker.js", { type: "module" });
  return new Promise<Results[J["verb"]] | null>((resolve, reject) => {
    signal?.addEventListener("abort", () => resolve(null));
    worker.onerror = (event) =>
      reject(new Error(event.message || "the baker could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Report<Results[J["verb"]]>>) => {
      if ("done" in data) progress?.(data.done);
      else if ("result" in data) resolve(data.result);
      else reject(new Error(data.error));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
