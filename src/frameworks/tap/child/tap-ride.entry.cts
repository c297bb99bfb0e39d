// The preload of every Node process under a command that msdmd rides along in. deno would load it too.
if (!("Deno" in globalThis)) (require("./ride.js") as typeof import("./ride.js")).main();
