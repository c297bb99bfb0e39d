// A preload that comes before the loader. It is CommonJS, because Node starts that sooner than an ES module.
(require("./install.js") as typeof import("./install.js")).installLoading();
