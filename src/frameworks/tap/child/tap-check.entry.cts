// The preload of a process that runs checks through tap. Threads run preloads too, and have no channel.
if (process.getBuiltinModule("node:worker_threads").isMainThread) {
  const { prepareCheckProcess } =
    require("../../../child/javascript/testing/check-process.js") as typeof import("../../../child/javascript/testing/check-process.js");
  prepareCheckProcess((require("./adapter.js") as typeof import("./adapter.js")).attachToTap);
}
