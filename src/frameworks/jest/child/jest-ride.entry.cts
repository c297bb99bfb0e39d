// What jest's own command and its workers load where msdmd rides along.
(require("./ride.js") as typeof import("./ride.js")).ride();
