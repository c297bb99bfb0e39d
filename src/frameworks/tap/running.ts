import { IMPORTED, type Running } from "../../executor/runtime.js";
import { NodeRuntime } from "../../languages/javascript/runtime/runtime.js";

export const running: Running = {
  signFor: (_file, { framework }) => (framework === "tap" ? IMPORTED : 0),
  locate: (_file, context) => ({ key: "tap", open: () => new NodeRuntime(context) }),
};
