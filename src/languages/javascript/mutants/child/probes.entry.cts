// What a file with probes loads.
module.exports = require("./probes.js") as typeof import("./probes.js");
