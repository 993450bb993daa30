import type { Job, Report, Results } from "./jobs.js";

const report = (message: Report<Results[keyof Results]>): void => postMessage(message);

async function work(job: Job): Promise<Results[keyof Results]> {
  // Imported late, since a message that came while it loads would find no listener.
  const { bakeParts, exportCollider, scoreParts } = await import("nestbox/bake");
  if (job.verb === "export") return exportCollider(job.name, job.parts, job.options);
  const parts = bakeParts(job.mesh, { ...job.options, progress: (done) => report({ done }) });
  return { parts, score: scoreParts(job.mesh, parts, { hollow: job.options.hollow }) };
}

onmessage = ({ data }: MessageEvent<Job>) =>
  work(data).then(
    (result) => report({ result }),
    (error: Error) => report({ error: error.message }),
  );
