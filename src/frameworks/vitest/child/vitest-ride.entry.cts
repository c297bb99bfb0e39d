// What vitest's own command loads where msdmd rides along.
module.exports = require("./ride.js");
