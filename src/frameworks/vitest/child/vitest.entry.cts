// The process that msdmd starts for checks in a vitest file.
void (require("./main.js") as typeof import("./main.js")).main();
