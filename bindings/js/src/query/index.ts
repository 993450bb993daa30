// nestbox: models, the verbs, worlds and characters.
export { NestboxError, type ErrorCode } from "../errors.js";
export type * from "../types.js";
export { AnimatedModel } from "./animated-model.js";
export {
  noPart,
  type Closest,
  type Contact,
  type Hit,
  type PartPair,
  type Passage,
} from "./answers.js";
export { containsBatch, raycastBatch, type Hits } from "./batches.js";
export type { BodyId, BodyOptions, Filter, OfBody } from "./bodies.js";
export { Model } from "./model.js";
export { advance, motionBetween, transformFromMatrix } from "./poses.js";
export { isValid, type BodyShape, type Instance, type Shape } from "./shapes.js";
export * from "./verbs.js";
export type { BodyHits, Slide, SlideOptions } from "./world-queries.js";
export { World, type BodyPair, type Geometry, type Touches } from "./world.js";
