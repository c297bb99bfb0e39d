// What bun loads before the project's tests.
(require("./preload.js") as typeof import("./preload.js")).main();
