// How bodies are named, described and chosen.
import { expected, NestboxError, number, whole } from "../errors.js";
import { noPart, sizes } from "./answers.js";
import { heap, wasm } from "./module.js";

/** Names one body of one world, and never another. It is never 0, and will do as a Map's key. */
export type BodyId = number;

export type OfBody<Answer> = Answer & { body: BodyId };

export interface BodyOptions {
  /** Sets of bits. Two bodies pair when each one's `collidesWith` has a layer of the other. */
  layers: number;
  collidesWith: number;
  /** Two bodies of one group, other than 0, never pair. */
  group: number;
}

/** A query sees the bodies that are in any of `layers`, except for those that the rest refuse. */
export interface Filter {
  layers?: number;
  ignore?: BodyId;
  ignoreGroup?: number;
  /** If it returns false, the query goes on as if that part were not there. It may query too. */
  accept?: (body: BodyId, part: number | null) => boolean;
  /** Sweeps see each body standing still at its transform. */
  ignoreMotion?: boolean;
}

// A number has 53 bits: 32 for the generation, and these for the index.
const indexLimit = 2 ** 21;

/** @internal */
export const bodyOptionsSize = 24;

/** @internal */
export function checkRoom(bodyCount: number): void {
  if (bodyCount > indexLimit)
    throw new NestboxError("too_large", "a world holds up to 2^21 bodies");
}

/** @internal */
export function setBody(at: number, body: BodyId): void {
  if (!Number.isSafeInteger(body) || body < 0) expected("the id of a body", body);
  wasm.HEAPU32[at >> 2] = body % indexLimit;
  wasm.HEAPU32[(at >> 2) + 1] = Math.floor(body / indexLimit);
}

/** @internal */
export function putBody(body: BodyId): number {
  const at = heap.take(sizes.body);
  setBody(at, body);
  return at;
}

function idOf(index: number, generation: number): BodyId {
  return generation === 0 ? 0 : generation * indexLimit + index;
}

/** @internal */
export function getBody(at: number): BodyId {
  return idOf(wasm.HEAPU32[at >> 2], wasm.HEAPU32[(at >> 2) + 1]);
}

/** @internal Reads an answer of `size` bytes, and the body that follows it. */
export function ofBody<T extends object>(
  size: number,
  read: (at: number) => T,
): (at: number) => OfBody<T> {
  return (at) => {
    const answer = read(at) as OfBody<T>;
    answer.body = getBody(at + size);
    return answer;
  };
}

/** JavaScript's ~ and << give negative numbers. */
function bits(value: unknown, name: string): number {
  const given = number(value, name);
  return (given | 0) === given ? given : whole(given, name);
}

/** @internal */
export function putBodyOptions({
  layers = 1,
  collidesWith = ~0,
  group = 0,
}: Partial<BodyOptions>): number {
  return heap.copy("HEAPU32", [
    bits(layers, "layers"),
    bits(collidesWith, "collidesWith"),
    0,
    0,
    whole(group, "group"),
    0,
  ]);
}

/** @internal */
export function getBodyOptions(at: number): BodyOptions {
  const [layers, collidesWith, , , group] = wasm.HEAPU32.subarray(
    at >> 2,
    (at + bodyOptionsSize) >> 2,
  );
  return { layers, collidesWith, group };
}

/** @internal Starts a query, and gives it the address of its filter. */
export function filtered<T>(filter: Filter, query: (filter: number) => T): T {
  if (typeof filter !== "object")
    expected("a filter {layers, ignore, ignoreGroup, accept}", filter);
  const { accept } = filter;
  heap.begin();
  const at = heap.take(28);
  const { HEAPU32 } = wasm;
  HEAPU32[at >> 2] = bits(filter.layers ?? ~0, "layers");
  setBody(at + 4, filter.ignore ?? 0);
  HEAPU32[(at + 12) >> 2] = whole(filter.ignoreGroup ?? 0, "ignoreGroup");
  HEAPU32[(at + 16) >> 2] = accept ? wasm._nestbox_js_accept() : 0;
  HEAPU32[(at + 24) >> 2] = filter.ignoreMotion ? 1 : 0;
  if (!accept) return query(at);
  return heap.withCallback(
    (index, generation, part) =>
      Boolean(accept(idOf(index, generation), part === noPart ? null : part)),
    () => query(at),
  );
}
