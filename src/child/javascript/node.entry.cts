// CommonJS, because Node starts it sooner than an ES module.
void (require("./main.js") as typeof import("./main.js")).main();
