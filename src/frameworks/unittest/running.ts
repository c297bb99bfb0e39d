import { type Running } from "../../executor/runtime.js";
import { PythonRuntime } from "../../languages/python/runtime/runtime.js";

export const running: Running = {
  signFor: () => 1,
  locate: (_file, context) => ({ key: "python", open: () => new PythonRuntime(context) }),
};
