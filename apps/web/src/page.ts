// The page's elements, and the words and figures that it shows. All of it is set as text.
import type { Baked } from "./jobs.js";

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function say(id: string, text: string): void {
  element(id, HTMLElement).textContent = text;
}

export function showError(subject: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : "it is damaged";
  say("error", `${subject}: ${cause.replace(/^THREE\.\w+: /, "")}`);
  element("error", HTMLElement).scrollIntoView({ block: "nearest" });
}

export function length(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}

export function showScore(baked: Baked | null): void {
  element("download", HTMLButtonElement).disabled = !baked;
  say("kinds", "");
  if (!baked) {
    for (const id of ["coverage", "phantom", "slack", "parts"]) say(id, "–");
    return;
  }
  const { score, parts } = baked;
  // With a hole, however small, it is never rounded up to all.
  say("coverage", score.hole ? `${Math.min(100 * score.coverage, 99.99).toFixed(2)}%` : "100%");
  say("phantom", `${(100 * score.phantomHits).toFixed(1)}%`);
  say("slack", length(score.slack));
  say("parts", String(parts.length));
  const kinds = parts.map(({ kind }) => kind);
  const count = (kind: string): string =>
    counted(kinds.filter((other) => other === kind).length, kind);
  say("kinds", [...new Set(kinds)].map(count).join(", "));
}

/** A share from 0 to 1, or null when nothing is being baked. */
export function showProgress(done: number | null, status: string): void {
  const cancel = element("cancel", HTMLButtonElement);
  if (done === null && document.activeElement === cancel)
    element("bake", HTMLButtonElement).focus();
  cancel.disabled = done === null;
  element("progress", HTMLProgressElement).value = done ?? 0;
  // Set again, it would be read aloud again.
  if (element("status", HTMLElement).textContent !== status) say("status", status);
}
