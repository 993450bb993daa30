// nestbox/three: models from the objects of three.js, and a quicker Raycaster.
export { meshFromObject, modelFromObject, sourceOfPart, type Source } from "./objects.js";
export { accelerateRaycasts } from "./raycaster.js";
