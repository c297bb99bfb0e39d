// What `go test` starts in place of each test binary.
void (require("./main.js") as typeof import("./main.js")).main();
