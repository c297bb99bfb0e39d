// CommonJS, because Node starts it sooner than an ES module.
void (require("./warm.js") as typeof import("./warm.js")).main();
