// The module that Playwright loads as a reporter.
module.exports = (require("./reporter.js") as typeof import("./reporter.js")).RideReporter;
