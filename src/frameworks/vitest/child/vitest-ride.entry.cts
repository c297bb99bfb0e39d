// What vitest's own command loads where msdmd rides along.
void (require("./ride.js") as typeof import("./ride.js")).ride();
