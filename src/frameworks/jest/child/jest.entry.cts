// The process that msdmd starts for checks in a jest file.
void (require("./main.js") as typeof import("./main.js")).main();
