// What vitest's worker loads, outside any module sandbox, to get msdmd's runner.
module.exports = require("./runner.js");
