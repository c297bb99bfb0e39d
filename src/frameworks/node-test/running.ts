import { IMPORTED, type Running } from "../../executor/runtime.js";
import { NodeRuntime } from "../../languages/javascript/runtime/runtime.js";
import { WarmNode } from "./warm.js";

export const running: Running = {
  signFor: (_file, { framework = "node:test" }) => (framework === "node:test" ? IMPORTED : 1),
  locate: (_file, context) => ({
    key: "node:test",
    open: () => new NodeRuntime(context, new WarmNode(context)),
  }),
};
