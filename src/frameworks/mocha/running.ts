import { IMPORTED, type Running } from "../../executor/runtime.js";

export const running: Running = {
  signFor: (_file, { framework }) => (framework === "mocha" ? IMPORTED : 0),
  locate: () => "msdmd cannot run mocha",
};
