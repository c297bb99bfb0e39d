// The preload of a process that runs checks through node:test. Threads run preloads too, and have no channel.
if (process.getBuiltinModule("node:worker_threads").isMainThread)
  (require("./check.js") as typeof import("./check.js")).main();
