// Kept until the vitest and jest runtime imports this from its home.
export { exposure } from "../../../child/javascript/exposure.js";
