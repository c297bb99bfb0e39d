// The import hooks, for a Node that runs them in a thread of its own.
import type { ModuleHooks } from "./registration.js";
import type { LoadingSettings } from "./settings.js";

const { Adjustments } = require("./adjustments.js") as typeof import("./adjustments.js");
const { importHooks } = require("./import-hooks.js") as typeof import("./import-hooks.js");

let hooks: Required<ModuleHooks>;

exports.initialize = (settings: LoadingSettings): void =>
  void (hooks = importHooks(new Adjustments(settings)));
exports.resolve = (...args: Parameters<typeof hooks.resolve>): unknown => hooks.resolve(...args);
exports.load = (...args: Parameters<typeof hooks.load>): unknown => hooks.load(...args);
