// What happens when a file is dropped, a button pressed or a shot fired.
import { Model, raycast, type IndexedMesh, type PartKind, type Ray } from "nestbox";
import { Box3, Vector3 } from "three";

import { download } from "./download.js";
import { runJob, type Baked } from "./jobs.js";
import { counted, element, length, say, showError, showProgress, showScore } from "./page.js";
import { readerFor, readModel } from "./reading.js";
import { Stage } from "./stage.js";

interface Subject {
  name: string;
  mesh: IndexedMesh;
  model: Model;
  collider?: Baked & { model: Model };
}

const optionsForm = element("options", HTMLFormElement);
const exportForm = element("export", HTMLFormElement);
const fileInput = element("file", HTMLInputElement);
let stage: Stage | undefined;
let subject: Subject | undefined;
let baking = new AbortController();
let openings = 0;

function shoot(ray: Ray): void {
  if (!subject?.collider) return say("shot", "Bake a collider first.");
  const hit = raycast(ray, subject.collider.model.at());
  if (!hit) return say("shot", "Miss.");
  if (hit.part === null) return say("shot", "The shot starts inside the collider.");
  const part = `${subject.collider.parts[hit.part].kind} ${hit.part}`;
  const real = raycast(ray, subject.model.at());
  stage?.mark(hit.point, real ? "#5dff9d" : "#ff5470");
  if (real)
    say("shot", `Hit ${part}, ${length(Math.max(real.t - hit.t, 0))} in front of the model.`);
  else say("shot", `Phantom hit on ${part}: the shot misses the model.`);
}

async function bake(): Promise<void> {
  const current = subject;
  if (!current || !optionsForm.reportValidity()) return;
  const form = new FormData(optionsForm);
  const shapes = form.getAll("kind") as PartKind[];
  if (shapes.length === 0) return say("error", "Choose at least one kind of part.");
  const options = { shapes, maxParts: Number(form.get("count")), hollow: form.has("hollow") };

  baking.abort();
  const { signal } = (baking = new AbortController());
  const start = performance.now();
  showProgress(0, "Baking…");
  try {
    const baked = await runJob({ verb: "bake", mesh: current.mesh, options }, signal, (done) =>
      showProgress(done, "Baking…"),
    );
    if (!baked) return;
    const model = Model.fromParts(baked.parts);
    current.collider?.model.dispose();
    current.collider = { ...baked, model };
    stage?.showParts(baked.parts);
    say("shot", "");
    showScore(baked);
    showProgress(null, `Baked in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
  } catch (error) {
    showProgress(null, "");
    showError(current.name, error);
  }
}

function cancel(): void {
  baking.abort();
  showProgress(null, "Canceled.");
}

/** The last model stays until the new one is known to be good. */
async function open(name: string, getFiles: () => Promise<File[]>): Promise<void> {
  const opening = ++openings;
  try {
    const [file, ...beside] = await getFiles();
    const { mesh, metersPerUnit } = await readModel(file, beside);
    if (opening !== openings) return;
    const model = Model.fromMesh(mesh, { hollow: true });

    baking.abort();
    showProgress(null, "");
    subject?.model.dispose();
    subject?.collider?.model.dispose();
    subject = { name, mesh, model };
    const bounds = new Box3().setFromArray(model.mesh().vertices);
    const size = bounds.getSize(new Vector3());
    stage?.showModel(mesh, bounds.getCenter(new Vector3()), size.length() / 2);
    say("name", name);
    say(
      "facts",
      `${counted(mesh.indices.length / 3, "triangle")} · ${size.toArray().map(length).join(" × ")}`,
    );
    if (stage) say("error", "");
    say("shot", "");
    showScore(null);
    element("scale", HTMLInputElement).valueAsNumber = metersPerUnit;
    element("turn", HTMLSelectElement).value = "0";
  } catch (error) {
    if (opening === openings) showError(name, error);
    return;
  }
  await bake();
}

function openFiles(files: File[]): void {
  if (files.length === 0) return;
  const [first = files[0], second] = files.filter(readerFor);
  if (second) say("error", "Choose one model at a time.");
  else void open(first.name, async () => [first, ...files]);
}

function openShip(ship: string): void {
  const name = `${ship}.obj`;
  void open(name, async () => [new File([await (await fetch(`ships/${name}`)).blob()], name)]);
}

element("open", HTMLButtonElement).onclick = () => fileInput.click();
fileInput.onchange = () => {
  openFiles(Array.from(fileInput.files ?? []));
  fileInput.value = ""; // So that the same file can be chosen again.
};
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  openFiles(Array.from(event.dataTransfer?.files ?? []));
};
document.querySelectorAll<HTMLElement>("[data-ship]").forEach((button) => {
  button.onclick = () => openShip(button.dataset.ship ?? "");
});

element("cancel", HTMLButtonElement).onclick = cancel;
optionsForm.onsubmit = (event) => {
  event.preventDefault();
  say("error", "");
  void bake();
};
exportForm.onsubmit = (event) => {
  event.preventDefault();
  if (!subject?.collider) return;
  const { name, mesh, collider } = subject;
  const form = new FormData(exportForm);
  download(
    name.replace(/\.\w+$/, ""),
    String(form.get("format")),
    { scale: Number(form.get("scale")), turn: Number(form.get("turn")) },
    mesh,
    collider.parts,
  ).catch((error: unknown) => showError(name, error));
};

try {
  stage = new Stage(element("canvas", HTMLCanvasElement), shoot);
} catch {
  say(
    "error",
    "This browser has no WebGL 2, so nothing is drawn. You can still bake and download.",
  );
}
openShip("dragonfly");
